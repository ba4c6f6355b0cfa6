const NO_VALUE = /^([+-]?nan|na|#?n\/a|null|none|nodata|-?1\.#(qnan|ind)\d*|[*-]?)$/i;
const NUMBER = /^[+-]?(\d+(?:[.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/** A number with either decimal mark. NaN for the ways in which programs write "no value"; nothing for other text. */
export function parseValue(word: string): number | undefined {
  if (NUMBER.test(word)) return Number(word.includes(',') ? word.replace(',', '.') : word);
  if (word.startsWith('−')) return parseValue(word.replace(/^−+/, '-'));
  return NO_VALUE.test(word) ? NaN : undefined;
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
