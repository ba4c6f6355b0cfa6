import type { Affine } from '../dem.ts';
import { readWholeText } from '../demFiles.ts';
import { checkSize, damaged, quoted } from '../faults.ts';
import { readFromMemory, type StoredRaster } from '../storedRaster.ts';
import { filledLines, parseValue } from './textNumbers.ts';

const KEYWORD = /^(ncols|nrows|[xy]ll(corner|center|centre)|cellsize|d[xy]|nodata(_value)?)$/;

type Header = Map<string, number>;

function* wordsOf(source: string): Generator<{ line: number; words: string[] }, void> {
  for (const { number, text } of filledLines(source)) {
    if (!text.startsWith('#')) yield { line: number, words: text.trim().split(/\s+/) };
  }
}

function valueOf(path: string, line: number, word: string): number {
  const value = parseValue(word);
  if (value === undefined) throw damaged(path, `line ${line} has ${quoted(word)} where a number should be`);
  return value;
}

function readHeader(path: string, source: string): { header: Header; lastLine: number } {
  const header: Header = new Map();
  let lastLine = 0;
  for (const { line, words } of wordsOf(source)) {
    const keyword = words[0].toLowerCase();
    if (!KEYWORD.test(keyword)) break;
    header.set(
      keyword.replace('centre', 'center').replace('_value', ''),
      valueOf(path, line, words.at(1) ?? ''),
    );
    lastLine = line;
  }
  return { header, lastLine };
}

function required(path: string, header: Header, ...keywords: string[]): number {
  const value = keywords.map((keyword) => header.get(keyword)).find((each) => each !== undefined);
  if (value === undefined) throw damaged(path, `its header has no ${keywords.join(' or ')}`);
  return value;
}

function placement(path: string, header: Header, rows: number): Affine {
  const [x, y] = ['x', 'y'].map((axis) => {
    const step = required(path, header, 'cellsize', `d${axis}`);
    if (!(step > 0)) throw damaged(path, `its cell size is ${step}`);
    const origin = required(path, header, `${axis}llcorner`, `${axis}llcenter`);
    return { step, edge: header.has(`${axis}llcorner`) ? origin : origin - step / 2 };
  });
  return {
    corner: { x: x.edge, y: y.edge + rows * y.step },
    columnStep: { x: x.step, y: 0 },
    rowStep: { x: 0, y: -y.step },
  };
}

/** An ESRI ASCII grid: a few keywords, then the heights from the north-west corner, wrapped in any way. */
export async function readAsciiGrid(path: string): Promise<StoredRaster> {
  const source = await readWholeText(path);
  const { header, lastLine } = readHeader(path, source);
  const [width, height] = [required(path, header, 'ncols'), required(path, header, 'nrows')];
  checkSize(path, width, height);
  const affine = placement(path, header, height);

  // A height and its separator take two characters at least, so the file's length bounds what is allocated.
  const values = new Float64Array(Math.min(width * height, Math.ceil(source.length / 2)));
  let count = 0;
  for (const { line, words } of wordsOf(source)) {
    if (line > lastLine) for (const word of words) values[count++] = valueOf(path, line, word);
  }
  if (count !== width * height)
    throw damaged(path, `it holds ${count} heights, and its header promises ${width} x ${height}`);
  const coding = { noData: header.get('nodata') };
  return { width, height, affine, crs: {}, coding, read: readFromMemory(values, width) };
}
