import { stringify } from 'csv-stringify/sync';

export function rounded(value: number | null | undefined, decimals = 3): number | undefined {
  return value === null || value === undefined ? undefined : Number(value.toFixed(decimals)) + 0;
}

/** A spreadsheet must not run a name, so one that looks like a formula gets an apostrophe. The mark tells Excel that it is UTF-8. */
export function spreadsheetCsv(rows: Record<string, string | number | undefined>[]): string {
  return stringify(rows, {
    header: true,
    bom: true,
    cast: { string: (text) => text.replace(/^(?='*\s*[=+\-@]|[\t\r])/, "'") },
  });
}

/** Undoes that apostrophe. */
export function withoutFormulaGuard(text: string): string {
  return text.replace(/^'(?='*\s*[=+\-@]|[\t\r])/, '');
}
