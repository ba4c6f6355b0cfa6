/** The newest of a log's records that is not later than a time. */
export function inForceAt<Entry extends { timeS: number }>(
  entries: Entry[],
  timeS: number,
): Entry | undefined {
  return entries.findLast((entry) => entry.timeS <= timeS);
}
