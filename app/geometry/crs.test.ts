import { expect, test } from 'vitest';
import { gravityWarning } from '../terrain/body.ts';
import { bodyOf, LONGITUDE_LATITUDE, reprojection } from './crs.ts';

const LUNAR_WKT =
  'PROJCS["Moon",GEOGCS["GCS_Moon_2000",DATUM["D_Moon_2000",SPHEROID["Moon_2000_IAU_IAG",1737400.0,0.0]],PRIMEM["Reference_Meridian",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Mercator_1SP"],PARAMETER["central_meridian",0],PARAMETER["scale_factor",1],PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["Meter",1.0]]';
const sphere = (radiusM) => `+proj=eqc +a=${radiusM} +b=${radiusM}`;

test.each([
  ['+proj=utm +zone=33 +datum=WGS84', 'Earth'],
  ['+proj=longlat +ellps=bessel', 'Earth'],
  [LUNAR_WKT, 'the Moon'],
  [sphere(3396190), 'Mars'],
  [sphere(3376200), 'Mars'],
  [sphere(2439400), 'a body of radius 2440 km'],
  ['unknown', undefined],
])('a body is known by its radius: %#', (definition, name) => {
  expect(bodyOf(definition)?.name).toBe(name);
});

test("a lunar latitude owes nothing to the Earth's ellipsoid", () => {
  const northM = 1737400 * Math.log(Math.tan((3 * Math.PI) / 8));
  expect(reprojection(LUNAR_WKT, LONGITUDE_LATITUDE)({ x: (1737400 * Math.PI) / 6, y: northM })).toEqual({
    x: expect.closeTo(30, 8),
    y: expect.closeTo(45, 8),
  });
});

test('a pack is warned of on a body of another gravity, or of an unknown one', () => {
  const warningOf = (gravityMps2, crs) => gravityWarning({ name: 'blind', gravityMps2 }, bodyOf(crs))?.full;
  expect(warningOf(9.81, LUNAR_WKT)).toMatch(/blind pack.*9\.81 m\/s².*the Moon, at 1\.62/);
  expect(warningOf(1.62, 'WGS84')).toMatch(/1\.62 m\/s².*Earth/);
  expect(warningOf(9.81, sphere(2439400))).toMatch(/gravity is unknown/);
  expect([warningOf(1.62, LUNAR_WKT), warningOf(9.81, 'WGS84'), warningOf(9.81, undefined)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
