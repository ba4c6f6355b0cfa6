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
