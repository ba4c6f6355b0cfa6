import { parse } from 'csv-parse/sync';
import { errorMessage } from '#app/refusal.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { readText } from '#simulator/node/files.ts';
import { quoted } from '../../dem/faults.ts';
import { DecimalMarks, isNumber } from '../../dem/readers/textNumbers.ts';
import { withoutFormulaGuard } from '../spreadsheet.ts';
import { checkBytes, refusePlaces, type Feature, type FeatureFile } from './features.ts';
import { isKnownProperty } from './meanings.ts';
import {
  findPlaceColumns,
  isPositionColumn,
  parseAngle,
  unitOfColumn,
  type PlaceColumns,
} from './placeColumns.ts';

const MAX_BYTES = 20e6;
/** In this order, since a comma may be a decimal mark beside any of the others. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
/** Titles may stand above the column names, in up to this many lines. */
const SAMPLED_LINES = 60;
const UNIT_ROW = /^[([]?(m|ft|feet|met(er|re)s|°|deg|degrees)[)\]]?$/i;
const NAMES_SHOWN = 6;

interface Row {
  line: number;
  fields: string[];
}

interface Layout extends PlaceColumns {
  delimiter: string;
  names: string[];
  /** The last line above the places. */
  headLine: number;
}

/** Those that hold anything. */
function rowsOf(text: string, delimiter: string, lastLine?: number): Row[] {
  const rows: Row[] = [];
  parse(delimiter === ' ' ? text.replace(/^ +| +(?= )/gm, '') : text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== ' ' && delimiter !== '\t',
    to_line: lastLine,
    // Under the wrong delimiter, a quote may seem never to close.
    skip_records_with_error: lastLine !== undefined,
    on_record(record, { lines }) {
      const fields = record.map((field) => field.trim());
      if (fields.some(Boolean)) rows.push({ line: lines, fields });
      return null;
    },
  });
  return rows;
}

/** A title may name both axes too, so the column names are the last such row above the first position. */
function namedLayout(rows: Row[], delimiter: string): Layout | undefined {
  let layout: Layout | undefined;
  for (const { line, fields } of rows) {
    if (layout && [layout.x, layout.y].every((column) => /^\W*[NSEW]? ?\d/.test(fields.at(column) ?? '')))
      break;
    const columns = findPlaceColumns(fields);
    if (columns) layout = { ...columns, delimiter, names: fields, headLine: line };
    else if (layout && UNIT_ROW.test(fields.at(layout.x) ?? '')) {
      const names: string[] = layout.names.map((name, column) => `${name} ${fields.at(column) ?? ''}`.trim());
      layout = { ...layout, names, headLine: line };
    }
  }
  return layout;
}

/** Two columns of numbers need no names, nor does one of text beside them. A third number could be anything. */
function bareLayout(rows: Row[], delimiter: string): Layout | undefined {
  const fields = rows.at(0)?.fields ?? [];
  const numeric = fields.flatMap((field, column) => (isNumber(field) ? column : []));
  if (numeric.length !== 2 || fields.filter(Boolean).length > 3) return undefined;
  const [x, y] = numeric;
  const names = [0, 1, 2].map((column) => (column === x ? 'x' : column === y ? 'y' : 'name'));
  return { x, y, delimiter, names, headLine: 0 };
}

function findLayout(path: string, text: string): Layout {
  const samples = DELIMITERS.map((delimiter) => rowsOf(text, delimiter, SAMPLED_LINES));
  for (const layoutOf of [namedLayout, bareLayout]) {
    // The words of a title are columns too, if spaces part them. So a layout needs a row of several fields under it.
    const layouts = samples.flatMap((rows, index) => {
      const layout = layoutOf(rows, DELIMITERS[index]);
      return layout && rows.some(({ line, fields }) => line > layout.headLine && fields.length > 1)
        ? layout
        : [];
    });
    if (layouts.length > 0) return layouts[0];
  }
  throw refusePlaces(
    path,
    'has no rows under columns named x and y, easting and northing, or longitude and latitude. Name them, and save it as CSV in UTF-8.',
  );
}

function checkUnits(path: string, { x, y, names }: Layout, terrain: Terrain): void {
  const expectedM = unitOfColumn(terrain.coordinateUnit);
  const other = [names[x], names[y]].find((name) => ![undefined, expectedM].includes(unitOfColumn(name)));
  if (other === undefined || expectedM === undefined) return;
  throw refusePlaces(
    path,
    `has the column ${quoted(other)}, and the DEM's coordinates are in ${terrain.coordinateUnit}. Convert it.`,
  );
}

function listed(items: string[]): string {
  return items.slice(0, NAMES_SHOWN).join(', ') + (items.length > NAMES_SHOWN ? ', …' : '');
}

/** A row for each goal, or for each corner of a zone, as a spreadsheet or a receiver saves them. */
export async function readPlaceTable(path: string, terrain: Terrain): Promise<FeatureFile> {
  await checkBytes(path, MAX_BYTES);
  const text = await readText(path);
  const layout = findLayout(path, text);
  checkUnits(path, layout, terrain);
  const { names, delimiter, headLine } = layout;
  let rows: Row[];
  try {
    rows = rowsOf(text, delimiter).filter(({ line }) => line > headLine);
  } catch (error) {
    throw refusePlaces(path, `is not valid CSV. ${errorMessage(error)}.`);
  }

  const marks = new DecimalMarks(path);
  const features: Feature[] = [];
  const remarks: string[] = [];
  for (const { line, fields } of rows) {
    const where = `line ${line}`;
    const given = [layout.x, layout.y].map((column) => fields.at(column) ?? '');
    const filled = fields.filter(Boolean);
    if (given[0] === names[layout.x] || (fields[0].startsWith('#') && !given.every(isNumber))) continue;
    // A heading or a footer. With a decimal, it is more likely a position that the wrong delimiter has kept whole.
    if (filled.length === 1 && !isNumber(filled[0]) && !/\d[.,]\d/.test(filled[0])) {
      remarks.push(String(line));
      continue;
    }
    if (fields.slice(names.findLastIndex(Boolean) + 1).some(isNumber)) {
      const advice = 'If its numbers have decimal commas, part its columns by semicolons';
      throw refusePlaces(path, `has more numbers on ${where} than it has columns. ${advice}.`);
    }
    const [x, y] = given.map(
      (field, axis) => parseAngle(field, axis === 0 ? 'EW' : 'NS') ?? marks.read(field, 'on line', line),
    );
    if (!Number.isFinite(x + y))
      throw refusePlaces(path, `has no position on ${where}. Give it one, or delete the row.`);
    const properties = Object.fromEntries(
      names.map((name, column) => [name, withoutFormulaGuard(fields.at(column) ?? '')]),
    );
    features.push({ shape: 'point', rings: [[{ x, y }]], properties, where });
  }
  marks.check();

  const unused = names.filter((name) => name && !isKnownProperty(name) && !isPositionColumn(name));
  const notes = [
    ...(remarks.length > 0 ? [`Lines without a position were left out: ${listed(remarks)}.`] : []),
    ...(unused.length > 0 ? [`Columns that were not used: ${listed(unused.map(quoted))}.`] : []),
  ];
  return { path, features, positions: layout.positions, notes };
}
