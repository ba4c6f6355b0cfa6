import { writeJson } from '#simulator/node/files.ts';

/** What a command found: one object for scripts, and the same for people. */
export interface Report {
  json: object;
  text: string;
}

const wantsJson = process.argv.includes('--json');

export function printReport({ json, text }: Report): void {
  console.log(wantsJson ? JSON.stringify(json) : text);
}

/** Progress goes to standard error, so that standard output stays one object. */
export function printProgress(line: string): void {
  console.error(line);
}

export function printRefusal(refusal: { message: string }): void {
  if (wantsJson) console.log(JSON.stringify(refusal));
  else console.error(refusal.message);
  process.exitCode = 1;
}

/** Prints a report, after writing its JSON to `path` if there is one. */
export async function deliverReport(report: Report, path: string | undefined): Promise<void> {
  if (path !== undefined) await writeJson(path, report.json);
  printReport(report);
}

/** Right-aligned columns. */
export function formatTable(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((cell, column) => cell.padStart(widths[column])).join('  ')).join('\n');
}
