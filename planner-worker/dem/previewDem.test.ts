import { expect, test } from 'vitest';
import { writeTiff } from '../testing/writeTiff.ts';
import { previewDem, readThumbnail } from './previewDem.ts';
import { inspect, writeFiles } from './testing/demFiles.ts';
import { asciiGrid, png } from './testing/writeFormats.ts';

const preview = async (path, figures = {}) =>
  previewDem({ kind: 'file', path, ...figures }, await readThumbnail(path));
/** Rises by 100 a row towards the north, which is its first row. */
const RAMP = Array.from({ length: 10 }, (_, row) => Array(20).fill(100 * (9 - row)));

test('a height map is sketched before it has a scale, and measured once it has', async () => {
  const path = writeFiles({ 'a.png': png(RAMP) });
  const { own, sketch } = await preview(path);
  expect(own).toEqual({
    cellSizeM: { question: expect.stringContaining('how large'), isAssumed: false },
    zScale: { question: expect.stringContaining('grey levels'), isAssumed: false },
  });
  expect(sketch.heightsM.at(-1)).toBeGreaterThan(sketch.heightsM[0]);
  expect(await preview(path, { cellSizeM: 2, zScale: 0.02, zOffsetM: 50 })).toMatchObject({
    own,
    extentM: { east: 40, north: 20 },
    elevationM: { min: 50, max: 68 },
    steepDeg: expect.closeTo(45, 3),
  });
});

test('confirming what was assumed ends the assumption, and changes nothing else', async () => {
  const path = writeFiles({ 'a.asc': asciiGrid(RAMP, { cell: 0.5 }) });
  const { own } = await preview(path);
  expect(own).toMatchObject({ cellSizeM: { isAssumed: true }, zScale: { isAssumed: true } });
  const confirmed = { cellSizeM: own.cellSizeM.inMetres.value, zScale: own.zScale.inMetres.value };
  expect(await inspect(path, [], confirmed)).toEqual({ ...(await inspect(path)), assumptions: [] });
});

test('a large file is sketched in few cells, with its true extremes', async () => {
  const sampleAt = (column, row) => (column === 501 && row === 7 ? 90 : column / 10);
  const shown = await preview(
    writeTiff({ width: 1000, height: 40, cell: 1, epsg: 32633, corner: [5e5, 5e6], sampleAt }),
  );
  expect(shown).toMatchObject({
    own: { cellSizeM: { isAssumed: false } },
    body: { name: 'Earth' },
    sketch: { width: 250, height: 10 },
    elevationM: { min: 0, max: expect.closeTo(99.9, 4) },
    steepDeg: expect.closeTo(5.7, 1),
  });
});

test('a figure that makes the map too large to plan on is told at once', async () => {
  const { obstacle } = await preview(writeFiles({ 'a.png': png(RAMP) }), { cellSizeM: 5000 });
  expect(obstacle).toMatch(/100\.0 x 50\.0 km.*Crop/);
});
