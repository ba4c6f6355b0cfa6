import { expect, test } from 'vitest';
import { distanceM, mapToDem } from '#app/geometry/frames.ts';
import { planOn, refusalOf } from '../testing/builders.ts';
import { writeTiff } from '../testing/writeTiff.ts';
import { loadTerrain } from './loadTerrain.ts';
import { writeFiles } from './testing/demFiles.ts';
import { isis3Label, attached, samples } from './testing/writeFormats.ts';

const FOOT_M = 0.3048;
/** Of a degree on WGS 84 at 60° N, from the standard series. */
const DEGREE_M = { x: 55800.0, y: 111412.3 };

const mound = (x, y, [atX, atY, radiusM, heightM]) =>
  heightM * Math.exp(-((x - atX) ** 2 + (y - atY) ** 2) / radiusM ** 2);
/** Mounds and a pit in the way, on a tilt, with no symmetry. */
const ground = (x, y) =>
  [
    [5, 3.2, 1.1, 1.2],
    [10, 7.6, 1.3, -1.4],
    [11.5, 2, 0.9, 0.9],
  ].reduce((sum, each) => sum + mound(x, y, each), 300 + 0.05 * x - 0.03 * y);

/**
 * Saves the ground and plans across it. `steps` are a column's and a row's in metres, from `corner`; `unitM` and
 * `origin` turn metres into the file's coordinates. The route comes back in metres.
 */
async function routeOn({
  size,
  corner,
  steps,
  unitM = { x: 1, y: 1 },
  origin = [0, 0],
  heightUnitM = 1,
  ...rest
}) {
  const [[a, d], [b, e]] = steps;
  const toFile = ([x, y]) => [origin[0] + x / unitM.x, origin[1] + y / unitM.y];
  const [x0, y0] = toFile(corner);
  const matrix = Float64Array.of(
    a / unitM.x,
    b / unitM.x,
    0,
    x0,
    d / unitM.y,
    e / unitM.y,
    0,
    y0,
    ...Array(8).fill(0),
  );
  const path = writeTiff({
    width: size[0],
    height: size[1],
    sampleAt: (column, row) =>
      ground(
        corner[0] + a * (column + 0.5) + b * (row + 0.5),
        corner[1] + d * (column + 0.5) + e * (row + 0.5),
      ) / heightUnitM,
    epsg: rest.epsg,
    tags: { 33550: undefined, 33922: undefined, 34264: matrix, ...rest.tags },
  });
  const terrain = await loadTerrain({ kind: 'file', path });
  const { plan } = await planOn(terrain, { start: toFile([1.55, 2.05]), goals: [toFile([14.55, 8.05])] });
  return plan.route.map((point) => {
    const { x, y } = mapToDem(terrain.frame, point);
    return { xM: (x - origin[0]) * unitM.x, yM: (y - origin[1]) * unitM.y };
  });
}

/** The furthest that any point of one route lies from the other's line. */
function strayM(route, other) {
  const offSegmentM = (point, from, to) => {
    const [east, north] = [to.xM - from.xM, to.yM - from.yM];
    const along =
      ((point.xM - from.xM) * east + (point.yM - from.yM) * north) / (east ** 2 + north ** 2) || 0;
    const share = Math.min(1, Math.max(0, along));
    return distanceM(point, { xM: from.xM + share * east, yM: from.yM + share * north });
  };
  return Math.max(
    ...route.map((point) => Math.min(...other.slice(1).map((to, i) => offSegmentM(point, other[i], to)))),
  );
}

const NORTH_UP = {
  size: [160, 100],
  corner: [0, 10],
  steps: [
    [0.1, 0],
    [0, -0.1],
  ],
};
const [COS, SIN] = [0.1 * Math.cos(Math.PI / 6), 0.1 * Math.sin(Math.PI / 6)];
// ProjLinearUnitsGeoKey and VerticalUnitsGeoKey.
const FEET_KEYS = Uint16Array.of(1, 1, 0, 2, 3076, 0, 1, 9002, 4099, 0, 1, 9002);

test.each([
  [
    'south-up',
    {
      ...NORTH_UP,
      corner: [0, 0],
      steps: [
        [0.1, 0],
        [0, 0.1],
      ],
      origin: [500_000, 4_000_000],
    },
  ],
  [
    'rotated',
    {
      size: [200, 180],
      corner: [-5, 8],
      steps: [
        [COS, SIN],
        [SIN, -COS],
      ],
    },
  ],
  [
    'in feet',
    { ...NORTH_UP, unitM: { x: FOOT_M, y: FOOT_M }, heightUnitM: FOOT_M, tags: { 34735: FEET_KEYS } },
  ],
  ['in degrees', { ...NORTH_UP, unitM: DEGREE_M, origin: [10, 60], epsg: 4326 }],
])('a terrain saved %s gives the route that it gives north-up, within a cell', async (_name, saved) => {
  const [expected, route] = [await routeOn(NORTH_UP), await routeOn(saved)];
  expect(strayM(expected, [expected[0], expected.at(-1)])).toBeGreaterThan(1);
  expect(Math.max(strayM(route, expected), strayM(expected, route))).toBeLessThanOrEqual(0.1);
});

test('a projection that shears the ground is refused, since no scale of the axes makes it true', async () => {
  const rows = [
    [1, 1],
    [1, 1],
  ];
  const label = isis3Label(rows)
    .replace('PolarStereographic', 'Sinusoidal')
    .replace(/[12]00\.0 </g, '900000 <');
  const path = writeFiles({ 'a.cub': attached(label, samples(rows.flat(), '<f4')) });
  expect((await refusalOf(loadTerrain({ kind: 'file', path }))).message).toMatch(
    /shears the ground by 16\.\d°/,
  );
});
