import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import proj4 from 'proj4';
import { describe, expect, test } from 'vitest';
import { withPlaces } from '#app/exchange/places.ts';
import { missionSchema } from '#app/mission/mission.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { loadTerrain } from '../dem/loadTerrain.ts';
import { closeZones } from '../ground/zones.ts';
import { refusalOf, terrainOf } from '../testing/builders.ts';
import { scratchFolder, writeTiff } from '../testing/writeTiff.ts';
import { importPlaces } from './importPlaces.ts';
import { onMoon, onUtm, SOUTH, UTM, WEST } from './testing/sites.ts';

const LOCAL = terrainOf(50, 50);
const SURVEYED = onUtm(LOCAL);
const degrees = (x, y) => proj4(UTM, 'WGS84', [WEST + x, SOUTH + y]);
const near = (x, y) => ({ x: expect.closeTo(WEST + x, 2), y: expect.closeTo(SOUTH + y, 2) });
const square = (low, high) => [
  [low, low],
  [high, low],
  [high, high],
  [low, high],
  [low, low],
];

function read(terrain, name, content, kind) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return importPlaces(terrain, path, kind);
}
const faultOf = async (...args) => (await refusalOf(read(...args))).message;

const feature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
const geoJson = (...features) => JSON.stringify({ type: 'FeatureCollection', features });

describe('a table', () => {
  const GOALS = [
    { x: 12.5, y: 3.25, name: 'Gate, north', waitS: 30 },
    { x: 40, y: 41.75, name: 'Mast' },
  ];

  test.each([
    ['clean', 'name,x,y,wait\n"Gate, north",12.5,3.25,30\nMast,40,41.75,\n'],
    ['with semicolons and decimal commas', 'name;x;y;wait\r\nGate, north;12,5;3,25;30\r\nMast;40;41,75;\r\n'],
    ['with quoted decimal commas', 'name,x,y,wait\n"Gate, north","12,5","3,25",30\nMast,40,"41,75"'],
    [
      'in other letter case and order',
      '\uFEFFNORTHING (m)\tEasting (M)\tLABEL\tWait (min)\n3.25\t12.5\tGate, north\t0.5\n41.75\t40\tMast\t',
    ],
    [
      'under a title',
      'Goals in x, y\n\n;;;\nName;X;Y;waitS\n;m;m;\n\nGate, north;12.5;3.25;30 s\n;;;\n Mast ; 40 ; 41.75\nEnd of list\n',
    ],
  ])('is read alike %s', async (_, text) => {
    expect((await read(LOCAL, 'goals.CSV', text)).goals).toEqual(GOALS);
  });

  test('needs no names over two numbers', async () => {
    expect((await read(LOCAL, 'a.txt', 'A 1.5 2\nB  3 4\n')).goals).toMatchObject([
      { name: 'A', x: 1.5 },
      { y: 4 },
    ]);
  });

  test('takes degrees, minutes and seconds, and a compass bearing', async () => {
    const sexagesimal = (angle) =>
      `${Math.floor(angle)}°${Math.floor((angle % 1) * 60)}'${((angle * 3600) % 60).toFixed(5)}"`;
    const [longitude, latitude] = degrees(10, 20);
    const text = `Lat,Long,Bearing\n${sexagesimal(latitude)}N,${sexagesimal(-longitude)} W,180\n`;
    expect((await read(SURVEYED, 'a.csv', text)).goals).toMatchObject([{ ...near(10, 20), headingDeg: -90 }]);
  });

  test('lists the start, and the corners of zones', async () => {
    const rows = [
      'kind,name,x,y,speed',
      ',Start,1,1',
      'Keep out,Pit,2,2',
      'keep-out,,4,2',
      'keep-out,Pit,4,4',
      'slow,,5,5,0.25',
      'slow,,9,5',
      'slow,,9,9',
    ];
    expect(await read(LOCAL, 'a.csv', rows.join('\n'))).toMatchObject({
      start: { x: 1, y: 1 },
      goals: [],
      zones: [
        { kind: 'keep-out', name: 'Pit', polygon: { length: 3 } },
        { kind: 'slow', speedMps: 0.25 },
      ],
    });
  });

  test.each([
    ['x,y\n12,5,3,25\n', /more numbers on line 2 .* semicolons/],
    ['x;y\n12,500;3,250\n', /"12,500" on line 2, so its decimal mark is unclear/],
    ['x,y\n1,2\n3,four\n', /"four" on line 3/],
    ['name,x,y\nA,1,2\nB,3,\n', /no position on line 3/],
    ['1,2,3\n4,5,6\n', /columns named x and y/],
    ['x (ft),y (ft)\n1,2\n', /"x \(ft\)", and the DEM's coordinates are in m/],
    ['name,x,y\nA,1,2\nB,1,200\n', /1 of its 2 points off this map, beginning with line 3 \("B"\)/],
    ['lat,lon\n46.1,14.2\n', /DEM has no coordinate system/],
    ['x,y\n14.2001,46.1001\n14.2003,46.1002\n', /seems to hold longitude and latitude/],
    ['x,y,wait\n1,2,-5\n', /wait of -5 s in line 2/],
    ['kind,name,x,y\nkeep-out,A1,1,1\nkeep-out,A2,5,1\nkeep-out,A3,5,5\n', /must share a name/],
    [`x,y\n${'1,2\n'.repeat(201)}`, /201 goals, and a mission takes 200/],
    [Buffer.from('name,x,y\nCafé,1,2\n', 'latin1'), /not in UTF-8/],
  ])('names the cause of fault %#', async (text, cause) => {
    expect(await refusalOf(read(LOCAL, 'a.csv', text))).toMatchObject({
      reason: 'invalid-places',
      message: expect.stringMatching(cause),
    });
  });
});

describe('an outline', () => {
  const isClosed = (zones, x, y) =>
    closeZones({ ...LOCAL, closed: new Uint8Array(LOCAL.heightsM.length) }, LOCAL.frame, zones).closed[
      cellAt(LOCAL, x, y)
    ] > 0;

  test.each([
    ['keep-out', [false, true, false, false, true]],
    ['keep-in', [true, false, true, true, false]],
  ])('of a %s zone keeps its holes, whichever way they wind', async (kind, closed) => {
    const text = geoJson(
      feature('Polygon', [square(5, 45), square(10, 20), square(30, 40).reverse()], { kind }),
    );
    const { zones } = await read(LOCAL, 'a.geojson', text);
    expect([2, 7, 15, 35, 25].map((at) => isClosed(zones, at, at + 1))).toEqual(closed);
  });

  test('is never given a kind by a guess', async () => {
    const named = (name) => feature('Polygon', [square(5, 9)], { name });
    const text = geoJson(named('No-go 2'), named('Slow: scree'), named('Slow Creek'));
    expect(await refusalOf(read(LOCAL, 'a.json', text))).toMatchObject({
      reason: 'zone-kind-needed',
      message: expect.stringMatching(/Slow Creek/),
    });
    expect((await read(LOCAL, 'a.json', text, 'keep-in')).zones.map(({ kind }) => kind)).toEqual([
      'keep-out',
      'slow',
      'keep-in',
    ]);
    expect(await read(LOCAL, 'a.json', text, 'none')).toMatchObject({
      zones: { length: 2 },
      notes: [expect.stringMatching(/Slow Creek/)],
    });
  });

  test('off the map is left out, unless it keeps the robot in', async () => {
    const far = (kind) => feature('Polygon', [square(100, 110)], { kind });
    const { zones, notes } = await read(
      LOCAL,
      'a.geojson',
      geoJson(feature('Point', [1, 2]), far('keep-out'), far('keep-in')),
    );
    expect(zones).toMatchObject([{ kind: 'keep-in' }]);
    expect(notes).toEqual([expect.stringMatching(/off this map/)]);
  });
});

describe('longitude and latitude', () => {
  const tuples = (corners) => corners.map(([x, y]) => `${degrees(x, y).join(', ')},0`).join('\n');
  const ring = (corners) => `<LinearRing><coordinates>${tuples(corners)}</coordinates></LinearRing>`;
  const KML = `<?xml version="1.0"?><k:kml xmlns:k="http://earth.google.com/kml/2.1"><Document>
    <Placemark><name><![CDATA[A <b> & B]]></name><Point><coordinates>${tuples([[3, 4]])}</coordinates></Point></Placemark>
    <Folder><name>Keep-out zones</name><Placemark><MultiGeometry><Polygon>
      <innerBoundaryIs>${ring(square(12, 14))}</innerBoundaryIs><outerBoundaryIs>${ring(square(10, 20))}</outerBoundaryIs>
    </Polygon></MultiGeometry></Placemark></Folder></Document></k:kml>`;
  const point = (tag, x, y, name) =>
    `<${tag} lon="${degrees(x, y)[0]}" lat="${degrees(x, y)[1]}"><name>${name}</name></${tag}>`;

  test.each([
    ['a.kml', KML],
    ['a.kmz', zipSync({ 'files/icon.png': new Uint8Array(9), 'doc.kml': strToU8(KML) })],
  ])('are read from %s', async (name, content) => {
    const { goals, zones } = await read(SURVEYED, name, content);
    expect(goals).toEqual([{ ...near(3, 4), name: 'A <b> & B' }]);
    expect(zones).toMatchObject([{ kind: 'keep-out', polygon: { 0: near(10, 10), length: 10 } }]);
  });

  test('of a GPX route come in its order, and a track alone is a list of goals', async () => {
    const route = `<gpx>${point('wpt', 1, 1, 'A')}<rte>${point('rtept', 2, 2, 'B')}${point('rtept', 1, 1, 'A')}</rte></gpx>`;
    expect((await read(SURVEYED, 'a.gpx', route)).goals.map(({ name }) => name)).toEqual(['B', 'A']);
    const track = `<gpx><trk><trkseg>${point('trkpt', 2, 2, '')}${point('trkpt', 7, 1, '')}</trkseg></trk></gpx>`;
    expect((await read(SURVEYED, 'a.gpx', track)).goals).toMatchObject([near(2, 2), near(7, 1)]);
  });

  test('are shifted to an old datum, or refused where its shift is unknown', async () => {
    const on = (epsg, corner) =>
      loadTerrain({ kind: 'file', path: writeTiff({ width: 20, height: 20, cell: 0.5, epsg, corner }) });
    // The origin of the Swiss grid, in Bern. Without the shift it would lie 160 m away.
    const bern = '<gpx><wpt lon="7.43863242" lat="46.95108277"/></gpx>';
    expect((await read(await on(2056, [2_599_995, 1_200_005]), 'a.gpx', bern)).goals).toMatchObject([
      { x: expect.closeTo(2_600_000, 1), y: expect.closeTo(1_200_000, 1) },
    ]);
    const nad27 = await on(26711, [500_000, 4_000_000]);
    expect(await faultOf(nad27, 'a.gpx', bern)).toMatch(/shift to WGS 84 is unknown/);
    expect(await faultOf(nad27, 'a.csv', 'lon,lat\n-117,36.1')).toMatch(/shift to WGS 84 is unknown/);
  });

  test('are refused by name when swapped, broken, or not of the Earth', async () => {
    expect(await faultOf(SURVEYED, 'a.geojson', geoJson(feature('Point', degrees(1, 1).reverse())))).toMatch(
      /latitude before longitude/,
    );
    expect(await faultOf(SURVEYED, 'a.csv', `x,y\n${SOUTH + 1},${WEST + 1}`)).toMatch(/y before x/);
    expect(await faultOf(SURVEYED, 'a.kml', KML.slice(0, -20))).toMatch(/not valid KML/);
    expect(await faultOf(SURVEYED, 'a.gpx', KML)).toMatch(/is not GPX/);
    expect(await faultOf(LOCAL, 'a.kml', KML)).toMatch(/KML holds .* has no coordinate system/);
    expect(await faultOf(onMoon(LOCAL), 'a.gpx', '<gpx/>')).toMatch(/GPX holds .* lies on the Moon/);
  });
});

test('an import adds zones once, and replaces goals only with goals', async () => {
  const mission = missionSchema.parse({ terrain: { kind: 'sample', id: 'a' }, goals: [{ x: 1, y: 1 }] });
  const places = await read(LOCAL, 'a.geojson', geoJson(feature('Polygon', [square(5, 9)])), 'keep-out');
  const twice = withPlaces(withPlaces(mission, places, 'replace'), places, 'replace');
  expect(twice).toMatchObject({ goals: mission.goals, zones: { length: 1 } });
});
