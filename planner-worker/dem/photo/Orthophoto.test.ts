import { encode as encodePng } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { rootTile, tileAt, tileShape } from '#app/planner/mapTiles.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { refusalOf } from '../../testing/builders.ts';
import { tiffBytes } from '../../testing/writeTiff.ts';
import { open, writeFiles } from '../testing/demFiles.ts';
import { Orthophoto } from './Orthophoto.ts';

const MOON = '+a=1737400 +b=1737400';
const METRES_PER_DEGREE = (1737400 * Math.PI) / 180;
/** 64 m square, with its south-west corner at 1000, 2000 on a lunar map that is centred on 10° W. */
const TERRAIN = {
  width: 640,
  height: 640,
  cellM: 0.1,
  frame: { origin: { x: 1000, y: 2000 }, metresPerUnit: { x: 1, y: 1 }, datumM: 0 },
  crs: `+proj=eqc +lon_0=-10 ${MOON}`,
  body: { name: 'the Moon' },
};
const SIDE = 64;
const QUARTERS = {
  northWest: [200, 0, 0],
  northEast: [0, 200, 0],
  southWest: [0, 0, 200],
  southEast: [90, 90, 90],
};

function pixels(side, channels) {
  const colours = Object.values(QUARTERS);
  return Uint8Array.from({ length: side * side * channels }, (_, index) => {
    const pixel = Math.floor(index / channels);
    const quarter = 2 * Number(pixel >= (side * side) / 2) + Number(pixel % side >= side / 2);
    return colours[quarter][index % channels] ?? 255;
  });
}

const png = (side = SIDE) => encodePng({ width: side, height: side, channels: 3, data: pixels(side, 3) });
const worldFile = (cell, west, north) => [cell, 0, 0, -cell, west + cell / 2, north - cell / 2].join('\n');
const PLACE = worldFile(1, 1000, 2064);

function rgbTiff() {
  const data = pixels(SIDE, 3);
  const tags = {
    258: Uint16Array.of(8, 8, 8),
    262: Uint16Array.of(2),
    277: Uint16Array.of(3),
    279: Uint32Array.of(data.length),
    339: undefined,
  };
  const header = tiffBytes({ width: SIDE, height: SIDE, cell: 1, corner: [1000, 2064], tags });
  return Buffer.concat([header.subarray(0, 4096), data]);
}

async function colourAt(photo, xM, yM, tile = rootTile(TERRAIN)) {
  const cut = await photo.cut(tileShape(TERRAIN, tile));
  const at = 4 * cellAt(cut, xM, yM);
  return [...cut.rgba.subarray(at, at + 4)];
}

const drape = (files) => Orthophoto.open(TERRAIN, writeFiles(files));

test.each([
  ['an RGB GeoTIFF', { 'a.tif': rgbTiff() }],
  ['a PNG with a world file', { 'a.png': png(), 'a.pgw': PLACE }],
  [
    'a JPEG with a world file',
    { 'a.jpg': encodeJpeg({ width: SIDE, height: SIDE, data: pixels(SIDE, 4) }, 100).data, 'a.jgw': PLACE },
  ],
  ['a picture of far more pixels than a tile', { 'a.png': png(640), 'a.pgw': worldFile(0.1, 1000, 2064) }],
  [
    'a picture in degrees from 0 to 360',
    {
      'a.png': png(),
      'a.pgw': worldFile(1 / METRES_PER_DEGREE, 350 + 1000 / METRES_PER_DEGREE, 2064 / METRES_PER_DEGREE),
      'a.prj': `+proj=longlat ${MOON}`,
    },
  ],
])('%s lies where it says, from afar and close up', async (_name, files) => {
  const photo = await drape(files);
  const near = (colour) => [...colour, 255].map((value) => expect.closeTo(value, -1));
  expect(await colourAt(photo, 10, 50)).toEqual(near(QUARTERS.northWest));
  expect(await colourAt(photo, 50, 10)).toEqual(near(QUARTERS.southEast));
  expect(await colourAt(photo, 32.6, 32.6, tileAt(-2, 32.6, 32.6))).toEqual(near(QUARTERS.northEast));
  expect(await colourAt(photo, 31.4, 31.4, tileAt(-2, 31.4, 31.4))).toEqual(near(QUARTERS.southWest));
});

test('the map is clear beyond a picture that covers part of it', async () => {
  const photo = await drape({ 'a.png': png(), 'a.pgw': worldFile(0.5, 1000, 2032) });
  expect(await colourAt(photo, 5, 5)).toEqual([...QUARTERS.southWest, 255]);
  expect(await colourAt(photo, 40, 5)).toEqual([0, 0, 0, 0]);
  expect(await colourAt(photo, 60, 60, tileAt(0, 60, 60))).toEqual([0, 0, 0, 0]);
});

test('a grey picture of floats is stretched from black to white, and its NoData is clear', async () => {
  const sampleAt = (column) => (column < 16 ? -1 : column < 40 ? 0.02 : 0.07);
  const photo = await drape({
    'a.tif': tiffBytes({ width: SIDE, height: SIDE, cell: 1, corner: [1000, 2064], noData: '-1', sampleAt }),
  });
  expect(await Promise.all([5, 30, 50].map((xM) => colourAt(photo, xM, 5)))).toEqual([
    [0, 0, 0, 0],
    [0, 0, 0, 255],
    [255, 255, 255, 255],
  ]);
});

describe('a refusal names the cause', () => {
  test.each([
    ['no place', { 'a.png': png() }, /does not say where it lies.*world file/],
    ['another place', { 'a.png': png(), 'a.pgw': worldFile(1, 0, 64) }, /lies nowhere on this map/],
    [
      'another body',
      { 'a.png': png(), 'a.pgw': PLACE, 'a.prj': '+proj=utm +zone=33 +datum=WGS84' },
      /of Earth, and the DEM is of the Moon/,
    ],
    ['another format', { 'a.gif': 'GIF89a' }, /not a GeoTIFF, a PNG or a JPEG/],
    ['a cut JPEG', { 'a.jpg': Buffer.from('ffd8ffe00010', 'hex') }, /truncated or damaged/],
    [
      'a vast JPEG',
      { 'a.jpg': Buffer.from('ffd8ffc0000b08ea60ea6001011100', 'hex') },
      /50 million pixels.*Crop/,
    ],
  ])('of %s', async (_name, files, message) => {
    expect((await refusalOf(drape(files))).message).toMatch(message);
  });

  test('of a picture that is opened as a DEM, so that it can be draped instead', async () => {
    expect(await refusalOf(open(writeFiles({ 'a.tif': rgbTiff() })))).toMatchObject({ isPicture: true });
  });
});
