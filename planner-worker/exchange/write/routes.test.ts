import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseCsv } from 'csv-parse/sync';
import proj4 from 'proj4';
import { beforeAll, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { distanceM } from '#app/geometry/frames.ts';
import { planMission } from '../../planning/planMission.ts';
import { box, setUp, terrainOf } from '../../testing/builders.ts';
import { scratchFolder } from '../../testing/writeTiff.ts';
import { importPlaces } from '../importPlaces.ts';
import { onMoon, onUtm, SOUTH, UTM, WEST } from '../testing/sites.ts';
import { routeText } from './routeText.ts';

const NAMES = ['=HYPERLINK("x"), <b>&\'</name>', 'no'];
const SITES = {
  UTM: onUtm,
  'the Moon': onMoon,
  'a bare grid': (terrain) => ({ ...onUtm(terrain), crs: undefined, body: undefined }),
};
let journey;

beforeAll(async () => {
  const terrain = onUtm(terrainOf(10, 8));
  const { pipeline, job, scene, mission } = await setUp(terrain, {
    start: [WEST + 1.5, SOUTH + 2, 90],
    goals: [
      [WEST + 8, SOUTH + 2, { name: NAMES[0], waitS: 12, headingDeg: 180 }],
      [WEST + 8, SOUTH + 6, { name: NAMES[1] }],
    ],
    returnsToStart: true,
    zones: [
      { ...box('keep-out', WEST + 4, SOUTH, WEST + 5, SOUTH + 4), name: NAMES[0] },
      { ...box('slow', WEST + 7, SOUTH + 4, WEST + 9, SOUTH + 5), speedMps: 0.25 },
    ],
  });
  journey = { mission, terrain, plan: (await planMission(pipeline, job, scene, mission)).plan };
});

test.each([
  ...['geojson', 'kml', 'gpx', 'csv'].map((format) => [format, 'UTM']),
  ...['the Moon', 'a bare grid'].flatMap((site) => [
    ['geojson', site],
    ['csv', site],
  ]),
])('%s on %s gives the mission back when it is imported', async (format, site) => {
  const terrain = SITES[site](journey.terrain);
  const path = join(scratchFolder(), `route.${format}`);
  writeFileSync(path, routeText({ ...journey, terrain }, { format }));
  const { start, goals, zones } = journey.mission;
  const toTheCentimetre = (value) =>
    JSON.parse(JSON.stringify(value), (_, each) =>
      typeof each === 'number' ? Number(each.toFixed(2)) : each,
    );
  expect(toTheCentimetre(await importPlaces(terrain, path))).toMatchObject({
    start,
    goals,
    zones: ['gpx', 'csv'].includes(format) ? [] : zones,
  });
});

test('GeoJSON is in longitude and latitude on the Earth, and names its system elsewhere', () => {
  const { crs, features } = JSON.parse(routeText(journey, { format: 'geojson' }));
  expect(crs).toBeUndefined();
  const line = features[0].geometry.coordinates;
  expect(line).toHaveLength(journey.plan.route.length);
  expect(proj4('WGS84', UTM, line[0].slice(0, 2))).toEqual([
    expect.closeTo(WEST + 1.5, 2),
    expect.closeTo(SOUTH + 2, 2),
  ]);
  const terrain = onMoon(journey.terrain);
  expect(JSON.parse(routeText({ ...journey, terrain }, { format: 'geojson' })).crs.properties.name).toBe(
    terrain.crs,
  );
});

test.each(['gpx', 'kml'])('%s is refused off the Earth, by name', (format) => {
  const on = (site) => () => routeText({ ...journey, terrain: SITES[site](journey.terrain) }, { format });
  expect(on('the Moon')).toThrow(/lies on the Moon/);
  expect(on('a bare grid')).toThrow(/has no coordinate system/);
});

test('CSV ends on the totals, and gives a spreadsheet no formula', () => {
  const rows = parseCsv(routeText(journey, { format: 'csv' }), { bom: true, columns: true });
  expect(Number(rows.at(-1).time_s)).toBeCloseTo(journey.plan.timeS, 1);
  expect(rows.find(({ kind }) => kind === 'goal').name).toBe(`'${NAMES[0]}`);
  expect(Number(rows[0].longitude)).toBeLessThan(0);
});

test('Nav2 waypoints count from the start, and keep to the route', () => {
  const waypointsIn = (frame) =>
    Object.values(parseYaml(routeText(journey, { format: 'nav2', frame }), { version: '1.1' }).waypoints);
  // The robot starts facing north, so a goal to its east is to its right, and west is a quarter turn to the left.
  expect(waypointsIn('start').filter(({ name }) => name)).toMatchObject([
    { name: NAMES[0], pose: [0, -6.5, 0], orientation: [0.707107, 0, 0, 0.707107] },
    { name: 'no', pose: [4, -6.5, 0] },
    { name: 'Start', pose: [0, 0, 0] },
  ]);
  const points = waypointsIn('dem').map(({ pose: [x, y] }) => ({ xM: x - WEST, yM: y - SOUTH }));
  points.slice(1).forEach((to, index) => {
    const from = points[index];
    const middle = { xM: (from.xM + to.xM) / 2, yM: (from.yM + to.yM) / 2 };
    expect(distanceM(from, to)).toBeLessThan(2.002);
    expect(Math.min(...journey.plan.route.map((point) => distanceM(point, middle)))).toBeLessThan(0.12);
  });
});
