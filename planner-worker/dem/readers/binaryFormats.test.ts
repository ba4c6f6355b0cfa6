import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { refusalOf } from '../../testing/builders.ts';
import { elevationsOf, inspect, open, writeFiles } from '../testing/demFiles.ts';
import { attached, isis3Label, npy, pds3Label, png, samples } from '../testing/writeFormats.ts';

const ROWS = [
  [11, 12, 13],
  [14, 15, 16],
];
const CELLS = ROWS.flat();
const FLOATS = samples(CELLS, '<f4');
const SCALED = { cellSizeM: 1, zScale: 1 };
const eachCell = (change) => ROWS.map((row) => row.map(change));
const messageOf = async (files) => (await refusalOf(elevationsOf(files, SCALED))).message;

describe('npy', () => {
  test.each([{ dtype: '>f8' }, { dtype: '|u1' }, { dtype: '<i4', isFortran: true }, { shape: [1, 2, 3] }])(
    'reads %j, whole and by a window',
    async (layout) => {
      const dem = await open(writeFiles({ 'a.npy': npy(ROWS, layout) }), SCALED);
      expect([...(await dem.readElevationsM())]).toEqual(CELLS);
      expect([...(await dem.readElevationsM({ column: 1, row: 1, width: 2, height: 1 }))]).toEqual([15, 16]);
    },
  );

  test('takes floats for metres, and asks what whole numbers count', async () => {
    expect(await elevationsOf({ 'a.npy': npy(ROWS) }, { cellSizeM: 1 })).toEqual(CELLS);
    const whole = elevationsOf({ 'a.npy': npy(ROWS, { dtype: '<u2' }) }, { cellSizeM: 1 });
    expect((await refusalOf(whole)).needs).toEqual(['zScale']);
  });

  test('refuses other shapes and pickled objects', async () => {
    expect(await messageOf({ 'a.npy': npy(ROWS, { shape: [6] }) })).toMatch(/shape \(6\)/);
    const objects = Buffer.from(npy(ROWS).toString('latin1').replace("'<f4'", "'|O' "), 'latin1');
    expect(await messageOf({ 'a.npy': objects })).toMatch(/type "\|O"/);
  });
});

describe('PNG', () => {
  test('keeps all 16 bits, and white is ground', async () => {
    expect(await elevationsOf({ 'a.png': png([[0, 257, 258, 65535]]) }, SCALED)).toEqual([
      0, 257, 258, 65535,
    ]);
  });

  test('reads grey saved as RGBA, with transparent cells as NoData, and refuses colour', async () => {
    const grey = eachCell((level) => [level, level, level, level === 12 ? 0 : 255]);
    expect(await elevationsOf({ 'a.png': png(grey, 8) }, SCALED)).toEqual(CELLS.with(1, NaN));
    expect(
      await messageOf({
        'a.png': png(
          eachCell((level) => [level, 0, 0]),
          8,
        ),
      }),
    ).toMatch(/in colour/);
  });

  test('is placed by a world file', async () => {
    const path = writeFiles({ 'a.png': png(ROWS), 'a.pgw': '2\n0\n0\n-2\n101\n199\n' });
    expect((await inspect(path, [], { zScale: 1 })).bounds.min).toEqual({ x: 100, y: 196 });
  });
});

describe('hgt', () => {
  const tile = Buffer.alloc(2 * 1201 * 1201);
  tile.writeInt16BE(-32768, 0);
  tile.writeInt16BE(-40, 2 * 1201 * 1200);

  test('is named after the centre of its south-west cell', async () => {
    const facts = await inspect(writeFiles({ 's09e020.SRTMGL3.hgt': tile }), [{ x: 19.9997, y: -9.0003 }]);
    expect(facts).toMatchObject({ noDataCells: 1, probes: [{ elevationM: -40 }] });
  });

  test('is refused once renamed or cut', async () => {
    expect(await messageOf({ 'canyon.hgt': tile })).toMatch(/placed by its name/);
    expect(await messageOf({ 'N36W114.hgt': tile.subarray(2) })).toMatch(/no SRTM tile has 2884800 bytes/);
  });
});

describe('PDS3', () => {
  const label = (pointer, image) => pds3Label(ROWS, { pointer, image });
  const padded = attached('', FLOATS);

  test.each([
    ['a record', { 'a.img': attached(label('2'), FLOATS) }],
    ['a byte', { 'a.img': attached(label('1025 <BYTES>'), FLOATS) }],
    ['a file in another case', { 'a.lbl': label('"DATA.IMG"'), 'data.img': FLOATS }],
    ['a record of a file', { 'a.lbl': label('("b.img", 2)'), 'b.img': padded }],
    ['a byte of a file', { 'a.lbl': label('("b.img", 1025 <BYTES>)'), 'b.img': padded }],
    ['the file that was opened', { 'a.img': FLOATS, 'A.LBL': label('"A.IMG"') }],
  ])('follows a pointer to %s', async (_name, files) => {
    expect(await elevationsOf(files)).toEqual(CELLS);
  });

  test('is true to scale at its standard parallel on Mars', async () => {
    expect(await inspect(writeFiles({ 'a.img': attached(label(), FLOATS) }))).toMatchObject({
      cellSizeM: { x: expect.closeTo(2, 4), y: expect.closeTo(2, 4) },
      bounds: { min: { x: 100 }, max: { y: 3555026 } },
    });
  });

  test('turns radii in kilometres into heights, past line prefixes and missing cells', async () => {
    const image = `SAMPLE_TYPE = MSB_INTEGER SAMPLE_BITS = 16 LINE_PREFIX_BYTES = 2 UNIT = KILOMETER
      SCALING_FACTOR = 0.002 OFFSET = 3394.8 MISSING_CONSTANT = 16#FFFE#`;
    const bytes = samples([99, 1, 2, 3, 99, -2, 5, 6], '>i2');
    expect(await elevationsOf({ 'a.img': attached(label('2', image), bytes) })).toEqual([
      2,
      4,
      6,
      NaN,
      10,
      12,
    ]);
  });

  test('names a missing image, and never looks outside its folder', async () => {
    const elsewhere = writeFiles({ 'b.img': FLOATS });
    expect(await messageOf({ 'a.lbl': label(`"${elsewhere}"`) })).toMatch(/which is missing/);
    expect(await messageOf({ 'a.lbl': label(`"${join(dirname(elsewhere), '..')}"`) })).toMatch(/missing/);
  });

  test('asks for a cell size under a projection that it does not know', async () => {
    const files = { 'a.img': attached(label().replace('EQUIRECTANGULAR', 'BONNE'), FLOATS) };
    expect((await refusalOf(elevationsOf(files))).needs).toEqual(['cellSizeM']);
  });
});

describe('ISIS3', () => {
  test('reads tiles of scaled words, with special pixels as NoData', async () => {
    const label = isis3Label(ROWS, {
      core: 'StartByte = 1025 Format = Tile TileSamples = 2 TileLines = 2',
      pixels: 'Type = SignedWord ByteOrder = Msb Base = 1737400.0 Multiplier = 0.5',
    });
    const tiles = samples([2, 4, 8, -32764, 6, 0, 12, 0], '>i2');
    expect(await elevationsOf({ 'a.cub': attached(label, tiles) })).toEqual([1, 2, 3, 4, NaN, 6]);
  });

  test('reads a detached label', async () => {
    const label = isis3Label(ROWS, { core: 'StartByte = 1 ^Core = a.cub Format = BandSequential' });
    const facts = await inspect(writeFiles({ 'a.cub': FLOATS, 'a.lbl': label }), [{ x: 114, y: 191 }]);
    expect(facts).toMatchObject({ cellSizeM: { x: expect.closeTo(5, 4) }, probes: [{ elevationM: 16 }] });
  });
});
