import { quoted, unsupported } from '../faults.ts';

const NO_VALUE = /^([+-]?nan|na|#?n\/a|null|none|nodata|-?1\.#(qnan|ind)\d*|[*-]?)$/i;
const NUMBER = /^[+-]?(\d+(?:[.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const MAYBE_GROUPED = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** A number with either decimal mark. NaN for the ways in which programs write "no value"; nothing for other text. */
export function parseValue(word: string): number | undefined {
  if (NUMBER.test(word)) return Number(word.includes(',') ? word.replace(',', '.') : word);
  if (word.startsWith('−')) return parseValue(word.replace(/^−+/, '-'));
  return NO_VALUE.test(word) ? NaN : undefined;
}

export function isNumber(word: string): boolean {
  return Number.isFinite(parseValue(word));
}

/** Reads one file's numbers, and keeps track of the decimal marks that they use. */
export class DecimalMarks {
  private readonly seen: { point?: string; comma?: string; isCommaDecimal?: boolean } = {};

  constructor(private readonly path: string) {}

  /** The last two say where the field stands: "on line", 12. They are joined only when needed. */
  read(field: string, place: string, detail: string | number): number {
    const value = parseValue(field);
    if (value === undefined) {
      const advice = 'Write plain numbers, without units or thousands separators';
      throw unsupported(
        this.path,
        `has ${quoted(field)} ${place} ${detail}, where a number should be. ${advice}.`,
      );
    }
    const { seen } = this;
    if (field.includes(',')) {
      seen.comma ??= `${quoted(field)} ${place} ${detail}`;
      seen.isCommaDecimal ||= !MAYBE_GROUPED.test(field);
    } else if (field.includes('.')) {
      seen.point ??= `${quoted(field)} ${place} ${detail}`;
    }
    return value;
  }

  /** 1,234 is a thousand times 1.234, so a comma counts as a decimal mark only where it can be nothing else. */
  check(): void {
    const { point, comma, isCommaDecimal } = this.seen;
    if (comma === undefined || (isCommaDecimal && point === undefined)) return;
    const found = point === undefined ? comma : `both ${comma} and ${point}`;
    const advice = 'Save it with decimal points and without thousands separators';
    throw unsupported(this.path, `has ${found}, so its decimal mark is unclear. ${advice}.`);
  }
}

export interface TextLine {
  /** Counted from 1. */
  number: number;
  text: string;
  /** The number of a line of bare separators, if one came just before it. */
  emptyRow?: number;
}

/** The lines that hold more than separators, one at a time so that a large file is not held twice. */
export function* filledLines(source: string): Generator<TextLine, void> {
  let number = 0;
  let emptyRow: number | undefined;
  for (const [, text] of source.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    number++;
    if (/[^\s,;"]/.test(text)) {
      yield { number, text, emptyRow };
      emptyRow = undefined;
    } else if (/[,;\t]/.test(text)) {
      emptyRow = number;
    }
  }
}
