import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { RefusalError } from '#app/refusal.ts';
import { refusalOf } from '../../testing/builders.ts';
import { scratchFolder, tiffBytes } from '../../testing/writeTiff.ts';
import { open, writeFiles } from '../testing/demFiles.ts';
import {
  asciiGrid,
  attached,
  isis3Label,
  npy,
  pds3Label,
  png,
  pointsOf,
  samples,
  table,
} from '../testing/writeFormats.ts';

const SEEDED = { seed: 1, numRuns: 150 };
const MEMORY_CAP_BYTES = 16e6;
const floats = (rows) => samples(rows.flat(), '<f4');
const tiff = (rows, tags = {}) =>
  tiffBytes({
    width: rows[0].length,
    height: rows.length,
    sampleAt: (column, row) => rows[row][column],
    tags,
  });

const WRITERS = {
  'a.asc': asciiGrid,
  'a.xyz': (rows) => table(pointsOf(rows)),
  'a.csv': (rows) => table([['"x"', '"y"', '"z"'], ...pointsOf(rows)], ','),
  'a.npy': npy,
  'a.png': png,
  'a.img': (rows) => attached(pds3Label(rows), floats(rows)),
  'a.cub': (rows) => attached(isis3Label(rows), floats(rows)),
  'a.tif': tiff,
};

const grids = fc
  .integer({ min: 2, max: 9 })
  .map((width) => fc.array(fc.nat(5000), { minLength: width, maxLength: width }))
  .chain((row) => fc.array(row, { minLength: 2, maxLength: 9 }));

/** Spies on the arrays that readers size from a header. Gives the largest so far, in bytes. */
function watchAllocations() {
  let largest = 0;
  for (const type of [
    Uint8Array,
    Uint16Array,
    Int16Array,
    Uint32Array,
    Float32Array,
    Float64Array,
    ArrayBuffer,
  ]) {
    const construct = (target, args, newTarget) => {
      if (typeof args[0] === 'number') largest = Math.max(largest, args[0] * (type.BYTES_PER_ELEMENT ?? 1));
      return Reflect.construct(target, args, newTarget);
    };
    vi.stubGlobal(type.name, new Proxy(type, { construct }));
  }
  const alloc = vi.spyOn(Buffer, 'alloc');
  onTestFinished(() => {
    vi.unstubAllGlobals();
    alloc.mockRestore();
  });
  return () => alloc.mock.calls.reduce((most, [bytes]) => Math.max(most, bytes), largest);
}

async function read(name, content, folder) {
  const dem = await open(writeFiles({ [name]: content }, folder), { cellSizeM: 1, zScale: 1 });
  return [...(await dem.readElevationsM())];
}

/** Nothing, for a refusal that names the file. Any other failure is thrown. */
const readOrRefuse = (name, content, folder) =>
  read(name, content, folder).catch((error) => {
    if (!(error instanceof RefusalError && error.message.includes(name))) throw error;
  });

describe.each(Object.entries(WRITERS))('%s', (name, write) => {
  const isText = typeof write([[1], [1]]) === 'string';

  test('gives back what was written', async () => {
    const folder = scratchFolder();
    const roundTrip = fc.asyncProperty(grids, async (rows) => {
      expect(await read(name, write(rows), folder)).toEqual(rows.flat());
    });
    await fc.assert(roundTrip, { ...SEEDED, numRuns: 30 });
  });

  test('cut short, is refused, or as text keeps the heights before the cut', async () => {
    const folder = scratchFolder();
    const cut = fc.asyncProperty(grids, fc.nat(), async (rows, place) => {
      const bytes = Buffer.from(write(rows));
      // The last four bytes of a PNG are a constant.
      const kept = bytes.subarray(0, place % (bytes.length - (name === 'a.png' ? 4 : 0)));
      const heights = (await readOrRefuse(name, kept, folder))?.filter(Number.isFinite);
      if (!isText) expect(heights).toBeUndefined();
      else if (heights) expect(heights.slice(0, -1)).toEqual(rows.flat().slice(0, heights.length - 1));
    });
    await fc.assert(cut, SEEDED);
  });

  test('corrupted, is read or refused by name, within the memory cap', async () => {
    const folder = scratchFolder();
    const largestBytes = watchAllocations();
    const noise = fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 4 }),
      fc.constantFrom('9999', '-', '0', '"', '(', '\n', ' ', '1e9', '=').map((text) => Buffer.from(text)),
    );
    // Most damage goes to the header, where it can do the most harm.
    const places = fc.oneof(fc.nat(160), fc.nat(700), fc.nat());
    const edits = fc.array(fc.tuple(places, noise), { minLength: 1, maxLength: 3 });
    const corrupt = fc.asyncProperty(grids, edits, async (rows, changes) => {
      const bytes = Buffer.from(write(rows));
      for (const [place, patch] of changes) Buffer.from(patch).copy(bytes, place % bytes.length);
      await readOrRefuse(name, bytes, folder);
      expect(largestBytes()).toBeLessThan(MEMORY_CAP_BYTES);
    });
    await fc.assert(corrupt, SEEDED);
  });
});

test('an hgt tile of any wrong length is refused', async () => {
  const folder = scratchFolder();
  const wrong = fc.asyncProperty(fc.nat(100_000), async (length) => {
    expect(await readOrRefuse('N36W114.hgt', Buffer.alloc(length), folder)).toBeUndefined();
  });
  await fc.assert(wrong, { ...SEEDED, numRuns: 30 });
});

describe.each([
  [9000, 'truncated-file'],
  [2_000_000, 'map-too-large'],
])('a header that claims %i cells a side allocates nothing', (side, reason) => {
  const rows = [
    [1, 2],
    [3, 4],
  ];
  const claimed = Object.assign([{ length: side }], { length: side });
  const sides = { 256: Uint32Array.of(side), 257: Uint32Array.of(side) };
  const lyingPng = png(rows);
  [16, 20].forEach((at) => lyingPng.writeUInt32BE(side, at));
  lyingPng.writeUInt32BE(crc32(lyingPng.subarray(12, 29)), 29);

  test.each([
    ['a.asc', asciiGrid(rows).replace(/(ncols|nrows) 2/g, `$1 ${side}`)],
    ['a.npy', npy(rows, { shape: [side, side] })],
    ['a.png', lyingPng],
    ['a.img', attached(pds3Label(claimed), floats(rows))],
    ['a.cub', attached(isis3Label(claimed), floats(rows))],
    ['strips.tif', tiff(rows, sides)],
    ['one-strip.tif', tiff(rows, { ...sides, 278: Uint32Array.of(side) })],
  ])('in %s', async (name, content) => {
    const largestBytes = watchAllocations();
    expect((await refusalOf(read(name, content))).reason).toBe(reason);
    expect(largestBytes()).toBeLessThan(100_000);
  });
});

test('the watch on memory sees what an honest file allocates', async () => {
  const content = npy(Array(100).fill(Array(100).fill(1)));
  const largestBytes = watchAllocations();
  await read('a.npy', content);
  expect(largestBytes()).toBe(8 * 100 * 100);
});
