import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { refusalOf } from '../../testing/builders.ts';
import { scratchFolder, tiffBytes, writeTiff } from '../../testing/writeTiff.ts';
import { inspect, writeFiles } from '../testing/demFiles.ts';

const UNPLACED = { 33550: undefined, 33922: undefined };

test('declared NoData, NaN and common fills are not terrain', async () => {
  const values = [-1234.56, NaN, -9999, -3.4e38, 0, -20];
  const path = writeTiff({ width: 6, height: 1, sampleAt: (column) => values[column], noData: '-1234.56' });
  const { probes, ...facts } = await inspect(path, [
    { x: 0.05, y: 0.05 },
    { x: 0.55, y: 0.05 },
    { x: 9, y: 0 },
  ]);
  expect(facts).toMatchObject({ noDataCells: 4, elevationM: { min: -20, max: 0 } });
  expect(probes).toMatchObject([
    { elevationM: null, onMap: true },
    { elevationM: -20 },
    { elevationM: null, onMap: false },
  ]);
});

test('a TIFF with no georeferencing needs a cell size, and then has its south-west corner at 0,0', async () => {
  const path = writeTiff({
    width: 2,
    height: 2,
    sampleAt: (column, row) => 2 * row + column,
    tags: UNPLACED,
  });
  expect((await refusalOf(inspect(path))).message).toContain('--cell-size');
  const facts = await inspect(path, [{ x: 1, y: 1 }], { cellSizeM: 5, zScale: 10, zOffsetM: 100 });
  expect(facts).toMatchObject({ cellSizeM: { x: 5, y: 5 }, probes: [{ elevationM: 120 }] });
});

test.each([
  ['plain', '2\n0\n0\n-2\n101\n199\n'],
  ['from Windows', '\uFEFF2,0\r\n0\r\n0\r\n-2,0\r\n101\r\n199\r\n\r\n'],
])('a world file, %s, names the centre of the first cell', async (_name, text) => {
  const path = writeTiff({ width: 2, height: 2, tags: UNPLACED });
  writeFileSync(path.replace('.tif', '.tfw'), text);
  expect((await inspect(path)).bounds).toEqual({ min: { x: 100, y: 196 }, max: { x: 104, y: 200 } });
});

describe('a refusal names the cause', () => {
  const whole = tiffBytes({ width: 30, height: 30 });
  const small = { width: 4, height: 4 };

  test.each([
    ['an empty file', Buffer.alloc(0), 'not-a-dem', /is empty/],
    ['text', Buffer.from('x,y,z\n1,2,3\n'), 'not-a-dem', /not a GeoTIFF/],
    ['a photograph', tiffBytes({ ...small, tags: { 277: Uint16Array.of(3) } }), 'not-a-dem', /3 bands/],
    ['a file cut in its heights', whole.subarray(0, -10), 'truncated-file', /ends after 7686 of 7696 bytes/],
    ['a file cut in its header', whole.subarray(0, 40), 'truncated-file', /truncated or damaged/],
    [
      'a header that claims more rows',
      tiffBytes({ ...small, tags: { 257: Uint32Array.of(99) } }),
      'truncated-file',
      /damaged/,
    ],
    [
      'a header that claims a vast size',
      tiffBytes({ ...small, tags: { 256: Uint32Array.of(2e9) } }),
      'map-too-large',
      /Crop/,
    ],
    [
      'an unknown compression',
      tiffBytes({ ...small, tags: { 259: Uint16Array.of(4242) } }),
      'unsupported-dem',
      /DEFLATE/,
    ],
    ['an unknown coordinate system', tiffBytes({ ...small, epsg: 9 }), 'unsupported-dem', /--cell-size/],
    ['degrees with no coordinate system', tiffBytes({ ...small, cell: 1e-5 }), 'unsupported-dem', /degrees/],
    [
      'feet with no height unit',
      tiffBytes({ ...small, epsg: 2227, corner: [6e6, 2e6] }),
      'unsupported-dem',
      /--z-scale/,
    ],
    [
      'grey levels',
      tiffBytes({ ...small, tags: { 258: Uint16Array.of(8), 339: undefined } }),
      'unsupported-dem',
      /--z-scale/,
    ],
  ])('of %s', async (_name, bytes, reason, message) => {
    const path = join(scratchFolder(), 'site.tif');
    writeFileSync(path, bytes);
    expect(await refusalOf(inspect(path))).toMatchObject({ reason, message: expect.stringMatching(message) });
  });

  test('of a missing file or a folder', async () => {
    expect((await refusalOf(inspect(join(scratchFolder(), 'gone.tif')))).message).toMatch(/no such file/);
    expect((await refusalOf(inspect(scratchFolder()))).message).toMatch(/is a folder/);
  });
});

test('a strip that a sparse file leaves out is NoData, not ground at 0 m', async () => {
  const tags = { 273: Uint32Array.of(4096, 0), 278: Uint32Array.of(1), 279: Uint32Array.of(8, 0) };
  const facts = await inspect(writeTiff({ width: 2, height: 2, sampleAt: () => 5, noData: 'nan', tags }));
  expect(facts).toMatchObject({ noDataCells: 2, elevationM: { min: 5 } });
});

test('a chain of images that loops does not hang', async () => {
  const bytes = tiffBytes({ width: 2, height: 2 });
  bytes.writeUInt32LE(8, 10 + 12 * bytes.readUInt16LE(8));
  expect((await inspect(writeFiles({ 'loop.tif': bytes }))).noDataCells).toBe(0);
});
