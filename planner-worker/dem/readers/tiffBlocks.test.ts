import { readSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { refusalOf } from '../../testing/builders.ts';
import { tiffBytes } from '../../testing/writeTiff.ts';
import { inspect, open, writeFiles } from '../testing/demFiles.ts';
import { npy } from '../testing/writeFormats.ts';
import { unpackLzw } from './unpackLzw.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, readSync: vi.fn(fs.readSync) };
});

const SIDE = 200;
const heightOf = (column, row) => column + row / 4;
const ROWS = Array.from({ length: SIDE }, (_, row) =>
  Array.from({ length: SIDE }, (_, column) => heightOf(column, row)),
);

/** The textbook encoder, with a dictionary of strings. */
function packLzw(bytes) {
  let [dictionary, width, bits, run] = [new Map(), 9, '', ''];
  const put = (code) => (bits += code.toString(2).padStart(width, '0'));
  const putRun = (longer) => {
    put(run.length === 1 ? run.charCodeAt(0) : dictionary.get(run));
    dictionary.set(longer, 258 + dictionary.size);
    if (258 + dictionary.size === 2 ** width) width++;
    if (258 + dictionary.size < 4094) return;
    put(256);
    [dictionary, width] = [new Map(), 9];
  };
  put(256);
  for (const letter of Buffer.from(bytes).toString('latin1')) {
    if (run && !dictionary.has(run + letter)) {
      putRun(run + letter);
      run = '';
    }
    run += letter;
  }
  putRun('');
  put(257);
  return Uint8Array.from(bits.match(/.{1,8}/g), (byte) => parseInt(byte.padEnd(8, '0'), 2));
}

/** A big-endian float32 TIFF with no placement, in DEFLATE strips of one row. */
function stripedTiff(rows) {
  const strips = rows.map((row) => deflateSync(Buffer.from(Float32Array.from(row).buffer).swap32()));
  const words = (values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
  const tablesAt = 4096;
  let end = tablesAt + 8 * rows.length;
  const offsets = strips.map(({ length }) => (end += length) - length);
  const tags = [
    [256, 1, rows[0].length],
    [257, 1, rows.length],
    [259, 1, 8],
    [273, rows.length, tablesAt],
    [278, 1, 1],
    [279, rows.length, tablesAt + 4 * rows.length],
  ].map(([tag, count, value]) => words([(tag << 16) | 4, count, value]));
  const shorts = [
    [258, 32],
    [339, 3],
  ].map(([tag, value]) => words([(tag << 16) | 3, 1, value << 16]));
  const header = Buffer.concat([Buffer.from('4d4d002a000000080008', 'hex'), ...tags, ...shorts], tablesAt);
  return Buffer.concat([header, words(offsets), words(strips.map(({ length }) => length)), ...strips]);
}

async function bytesReadBy(action) {
  readSync.mockClear();
  await action();
  return readSync.mock.calls.reduce((sum, call) => sum + call[3], 0);
}

test('LZW gives back what was packed, through every width of code and a cleared dictionary', () => {
  const data = fc
    .constantFrom(0, 3, 255)
    .chain((max) => fc.uint8Array({ max, minLength: 1, maxLength: 12_000, size: 'max' }));
  const roundTrip = fc.property(data, (bytes) => {
    expect(Buffer.compare(unpackLzw(packLzw(bytes), bytes.length + 5), bytes)).toBe(0);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 20 });
});

test('LZW stops at the size of its block, and refuses a code that stands for nothing', () => {
  expect(unpackLzw(packLzw(new Uint8Array(5000)), 100)).toHaveLength(100);
  expect(() => unpackLzw(Uint8Array.of(0xff, 0xff), 100)).toThrow(/not in the dictionary/);
});

test.each([
  ['one uncompressed strip', 'a.tif', tiffBytes({ width: SIDE, height: SIDE, sampleAt: heightOf })],
  ['many big-endian strips', 'a.tif', stripedTiff(ROWS)],
  ['raw samples', 'a.npy', npy(ROWS)],
])('a window of %s is read without the rest of the file', async (_name, name, content) => {
  const dem = await open(writeFiles({ [name]: content }), { cellSizeM: 1 });
  const bytes = await bytesReadBy(async () => {
    const window = await dem.readElevationsM({ column: 50, row: 120, width: 2, height: 2 });
    expect([...window]).toEqual([80, 81, 80.25, 81.25]);
  });
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(content.length / 50);
});

test('a neighbouring window decodes nothing again', async () => {
  const dem = await open(writeFiles({ 'a.tif': stripedTiff(ROWS) }), { cellSizeM: 1 });
  const read = (column) => () => dem.readElevationsM({ column, row: 10, width: 20, height: 20 });
  expect(await bytesReadBy(read(0))).toBeGreaterThan(0);
  expect(await bytesReadBy(read(20))).toBe(0);
});

test('inspect finds its probes and extremes in any piece of a large file', async () => {
  const content = tiffBytes({
    width: 1100,
    height: 1000,
    cell: 1,
    sampleAt: (column, row) => column / 2 - row / 3,
  });
  const facts = await inspect(writeFiles({ 'a.tif': content }), [
    { x: 0.5, y: 999.5 },
    { x: 1098.5, y: 0.5 },
  ]);
  expect(facts).toMatchObject({
    elevationM: { min: -333, max: 549.5 },
    probes: [{ elevationM: 0 }, { elevationM: 216, onMap: true }],
  });
});

test('a compressed strip too large to hold is refused from its header', async () => {
  const side = Uint32Array.of(9000);
  const tags = { 256: side, 257: side, 278: side, 259: Uint16Array.of(5) };
  expect(
    await refusalOf(open(writeFiles({ 'a.tif': tiffBytes({ width: 2, height: 2, tags }) }))),
  ).toMatchObject({
    reason: 'map-too-large',
    message: expect.stringMatching(/Crop it.*TILED=YES/),
  });
});
