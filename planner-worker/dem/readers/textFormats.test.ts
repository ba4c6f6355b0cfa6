import { describe, expect, test } from 'vitest';
import { refusalOf } from '../../testing/builders.ts';
import { elevationsOf, inspect, open, writeFiles } from '../testing/demFiles.ts';
import { asciiGrid, pointsOf, table } from '../testing/writeFormats.ts';

const ROWS = [
  [1.5, 2, -3.25],
  [4, 5.125, 6],
];
const BOUNDS = { min: { x: 100, y: 200 }, max: { x: 103, y: 202 } };
const POINTS = pointsOf(ROWS);
const GRID = asciiGrid(ROWS);
const commas = (text) => text.replaceAll('.', ',');
const messageOf = async (name, text) => (await refusalOf(inspect(writeFiles({ [name]: text })))).message;

async function expectRows(name, text) {
  expect(await elevationsOf({ [name]: text })).toEqual(ROWS.flat());
  expect((await inspect(writeFiles({ [name]: text }))).bounds).toEqual(BOUNDS);
}

describe('an ASCII grid', () => {
  test.each([
    ['plain', GRID],
    ['from Windows, in capitals', `\uFEFF${GRID.toUpperCase().replaceAll('\n', '\r\n')}\r\n`],
    ['with decimal commas and tabs', commas(GRID).replaceAll(' ', '\t')],
    ['placed by centres', GRID.replace('corner 100', 'center 100.5').replace('corner 200', 'center 200.5')],
    ['with dx and dy', GRID.replace('cellsize 1', 'dx 1\ndy 1')],
    [
      'wrapped anywhere, with no NoData',
      GRID.replace('NODATA_value -1\n', '').replace('2 -3.25\n', '2\n-3.25 '),
    ],
  ])('reads the same %s', (_name, text) => expectRows('dem.asc', text));

  test('has holes by its NoData value and by NaN', async () => {
    expect(await elevationsOf({ 'dem.asc': asciiGrid([['nan', -1, 0]]) })).toEqual([NaN, NaN, 0]);
  });

  test.each([
    [GRID.replace('5.125', '5.l25'), /line 8 has "5.l25"/],
    [GRID.replace(' 6\n', ''), /holds 5 heights, and its header promises 3 x 2/],
    [`${GRID}7\n`, /holds 7 heights/],
    [GRID.replace('cellsize 1\n', ''), /no cellsize/],
    [GRID.replace('cellsize 1', 'cellsize -1'), /cell size is -1/],
  ])('is refused with its fault (%#)', async (text, message) => {
    expect(await messageOf('dem.asc', text)).toMatch(message);
  });
});

describe('a table of points', () => {
  const swapped = POINTS.map(([x, y, z], index) => [`P${index}`, y, x, z, 'bare, dry']);
  const quote = (lines) => lines.map((line) => line.map((field) => `"${field}"`));

  test.each([
    ['plain', table(POINTS)],
    ['in any order, with a repeat', table([...POINTS.toReversed(), POINTS[2]], '\t')],
    ['aligned by spaces', `  Easting (m)  Northing (m)  Height (m)\n${table(POINTS, '    ')}`],
    ['under a row of dashes', `x,y,z\n-,-,-\n${table(POINTS, ',')}`],
    ['with commas and spaces', table(POINTS, ', ')],
    ['from a spreadsheet', `\uFEFFSurvey 7;;\r\n;;\r\nX;Y;Z\r\n${commas(table(POINTS, ';'))};;\r\n`],
    ['with named columns', table(quote([['Point', 'Northing', 'Easting', 'Elev', 'Note'], ...swapped]), ',')],
    [
      'under a comment',
      `# 1 2 3\n//Y,X,Z\n${table(
        POINTS.map(([x, y, z]) => [y, x, z]),
        ',',
      )}`,
    ],
  ])('reads the same %s', (_name, text) => expectRows('dem.csv', text));

  test('has NoData where a point or its height is missing', async () => {
    const points = [[100.5, 201.5, ''], ...POINTS.slice(1, -1)];
    expect(await elevationsOf({ 'dem.csv': table(points, ',') })).toEqual([NaN, 2, -3.25, 4, 5.125, NaN]);
  });

  test('finds its step though the coordinates were rounded', async () => {
    const points = Array.from({ length: 400 }, (_, i) => [i % 200, Math.floor(i / 200)]).map((place) => [
      ...place.map((index) => (0.19455 * index).toFixed(2)),
      1,
    ]);
    expect(await inspect(writeFiles({ 'dem.xyz': table(points) }))).toMatchObject({
      width: 200,
      noDataCells: 0,
      cellSizeM: { x: expect.closeTo(0.19455, 4) },
    });
  });

  test.each(['x_ft,y_ft,z (ft)', 'x,y,z\nft,ft,ft'])(
    'takes its units from the headings %j',
    async (headings) => {
      expect(await inspect(writeFiles({ 'dem.csv': `${headings}\n${table(POINTS, ',')}` }))).toMatchObject({
        cellSizeM: { x: 0.3048 },
        elevationM: { max: 6 * 0.3048 },
      });
    },
  );

  const scattered = Array.from({ length: 50 }, (_, i) => [
    Math.sin(i).toFixed(2),
    Math.cos(i * i).toFixed(2),
    1,
  ]);
  test.each([
    [table(scattered), /do not lie on a regular grid/],
    [table([...POINTS, [100.5, 200.5, 9]]), /two heights at 100.5, 200.5/],
    [table(POINTS.map((point, index) => [index, ...point])), /4 columns. Name those/],
    [table([...POINTS, [100.5, 202.5]]), /line 7 has 2 fields/],
    [table([...POINTS, [100.5, 202.5, '1,250', 3]], ','), /line 7 has 5 fields/],
    [table(POINTS).replace(' 2\n', ' 2m\n'), /"2m" on line 2/],
    [
      table(
        POINTS.map(([x, y]) => [x, y, '1,250']),
        '\t',
      ),
      /decimal mark is unclear/,
    ],
    [
      table(
        POINTS.map(([x, y]) => [2 * x, 2 * y, '1,250']),
        '\t',
      ),
      /"1,250" on line 1/,
    ],
    [`lon,lat,z\n${table(POINTS, ',')}`, /look like degrees/],
    [`x,y,depth\n${table(POINTS, ',')}`, /gives depths/],
    ['Dear colleague,\nthe survey is late.\n', /not a table of heights/],
  ])('is refused with its fault (%#)', async (text, message) => {
    expect(await messageOf('dem.csv', text)).toMatch(message);
  });
});

describe('a bare matrix of heights', () => {
  const rows = [50, 70].map((first) => Array.from({ length: 20 }, (_, column) => first + column));

  test('needs a cell size', async () => {
    const files = { 'dem.csv': table([['Site', ...Array(19).fill('')], rows[0], [], rows[1]], ',') };
    expect((await refusalOf(open(writeFiles(files)))).needs).toEqual(['cellSizeM']);
    expect(await elevationsOf(files, { cellSizeM: 1 })).toEqual(rows.flat());
  });

  test("keeps a row that begins with a spreadsheet's #N/A", async () => {
    const files = { 'dem.csv': table([rows[0].with(0, '#N/A'), rows[1]], ',') };
    expect(await elevationsOf(files, { cellSizeM: 1 })).toEqual(rows.flat().with(0, NaN));
  });

  test.each([
    [[[...rows[0].keys()], ...rows], /numbers its columns on line 1/],
    [[rows[0], Array(20).fill(''), rows[1]], /no heights on line 2/],
  ])('is refused where a line may or may not be ground (%#)', async (lines, message) => {
    expect(await messageOf('dem.csv', table(lines, ','))).toMatch(message);
  });
});
