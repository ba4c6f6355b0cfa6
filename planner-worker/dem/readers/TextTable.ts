import { parse } from 'csv-parse/sync';
import { damaged, refuseFile } from '../faults.ts';
import { DecimalMarks, filledLines, isNumber, parseValue, type TextLine } from './textNumbers.ts';

/** In this order, since a comma may be a decimal mark beside any of the others. */
const DELIMITERS = ['\t', ';', '|', ' ', ','];
const SAMPLED_LINES = 60;
/** A spreadsheet's errors, such as #N/A, are no comments. */
const COMMENT = /^\s*(#(?![A-Z]{3,}[/!?]|N\/A)|\/\/|%)/;
/** A point may carry a colour and a normal too. A table any wider, with no names, holds a row of heights to a line. */
const MOST_POINT_COLUMNS = 12;

interface Row {
  line: number;
  fields: string[];
}

function splitFields(text: string, delimiter: string): string[] {
  // Spaces align columns, and the unit in "Easting (m)" is no column of its own.
  const line =
    delimiter === ' '
      ? text
          .trim()
          .replace(/\s+/g, ' ')
          .replace(/ (?=[([])/g, '')
      : text;
  if (!line.includes('"')) return line.split(delimiter).map((field) => field.trim());
  return (
    parse(line, { delimiter, relax_quotes: true, trim: true, skip_records_with_error: true }).at(0) ?? []
  );
}

const isValue = (field: string): boolean => parseValue(field) !== undefined;

/** A line from well inside the table, past any title, shows how all of them are laid out. */
function findLayout(source: string): { delimiter: string; typical: string[]; lines: TextLine[] } | undefined {
  const lines: TextLine[] = [];
  for (const line of filledLines(source)) {
    if (!COMMENT.test(line.text) && lines.push(line) === SAMPLED_LINES) break;
  }
  const text = lines.at(Math.floor(0.7 * lines.length))?.text ?? '';
  return DELIMITERS.map((delimiter) => ({ delimiter, typical: splitFields(text, delimiter), lines })).find(
    ({ typical }) => typical.filter(isValue).length >= 3 && !typical.some((field) => field.endsWith(',')),
  );
}

/** Rows of numbers as surveying programs and spreadsheets save them, under any titles and column names. */
export class TextTable {
  readonly columnCount: number;
  /** The rows above the numbers that have a field for each column. */
  readonly headings: string[][] = [];
  private readonly delimiter: string;
  private readonly firstLine: number = Infinity;
  private readonly marks: DecimalMarks;

  constructor(
    private readonly path: string,
    private readonly source: string,
    kind = { of: 'heights', columns: 'x, y and z', isSparse: false },
  ) {
    this.marks = new DecimalMarks(path);
    const layout = findLayout(source);
    if (!layout) {
      const expected = `Each line should hold ${kind.columns}, as plain numbers without thousands separators`;
      throw refuseFile('not-a-dem', path, `is not a table of ${kind.of}. ${expected}.`);
    }
    const { delimiter, typical, lines } = layout;
    this.delimiter = delimiter;
    // Where rows leave their last fields blank, no one of them shows every column.
    const others = kind.isSparse ? lines.slice(lines.length / 2) : [];
    const lastNumbers = others.map(({ text }) => splitFields(text, delimiter).findLastIndex(isNumber));
    this.columnCount =
      1 +
      Math.max(
        typical.findLastIndex((field, column) => field !== '' || column < 3),
        ...lastNumbers,
      );

    for (const { number, text } of filledLines(source)) {
      const fields = splitFields(text.replace(COMMENT, ''), delimiter);
      if (!this.fits(fields)) continue;
      const numbers = fields.filter((field, column) => isValue(typical[column] ?? '') && isNumber(field));
      if (!COMMENT.test(text) && (numbers.length >= 2 || (this.isWide && fields.every(isValue)))) {
        this.firstLine = number;
        break;
      }
      if (fields.slice(1).some((field) => field !== '')) this.headings.push(fields);
    }
  }

  get isWide(): boolean {
    return this.columnCount > MOST_POINT_COLUMNS;
  }

  /** The values of some columns, a row at a time. */
  *rows(columns: number[]): Generator<Row & { values: number[]; emptyRow?: number }, void> {
    for (const { number: line, text, emptyRow } of filledLines(this.source)) {
      if (line < this.firstLine || COMMENT.test(text)) continue;
      const row = { line, fields: splitFields(text, this.delimiter) };
      if (!this.fits(row.fields)) {
        const counts = `${row.fields.length} fields, and the others have ${this.columnCount}`;
        throw damaged(this.path, `line ${line} has ${counts}`);
      }
      yield {
        line,
        fields: row.fields,
        emptyRow,
        values: columns.map((column) => this.marks.read(row.fields[column], 'on line', line)),
      };
    }
    this.marks.check();
  }

  /** Spreadsheets pad rows with empty fields, and a note may follow the numbers. A further number is a fault. */
  private fits(fields: string[]): boolean {
    const isSpare = (field: string): boolean => this.delimiter !== ' ' && !isNumber(field);
    return fields.length >= this.columnCount && fields.slice(this.columnCount).every(isSpare);
  }
}
