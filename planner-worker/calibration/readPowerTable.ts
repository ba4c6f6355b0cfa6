import { quantile } from '#app/geometry/scalars.ts';
import { SURFACE_CLASSES, type SurfaceClass } from '#app/terrain/surfaces.ts';
import { readText } from '#simulator/node/files.ts';
import { fileBytes } from '../dem/demFiles.ts';
import { quoted, refuseFile, refusingAs } from '../dem/faults.ts';
import { parseValue } from '../dem/readers/textNumbers.ts';
import { TextTable } from '../dem/readers/TextTable.ts';
import { findPowerColumns, type PowerColumns } from './powerColumns.ts';
import { LONGEST_GAP_S } from './windows.ts';

const MAX_TABLE_BYTES = 200e6;
const SHORTEST_GAP_S = 1e-4;
/** What a Go2 can draw for most of a walk. Outside it, a unit is wrong. */
const PLAUSIBLE_W = { least: 20, most: 1500 };
/** Only intervals matter, so the date is not read and its order cannot be mistaken. */
const CLOCK = /(?:^|[\sT_])(?:(\d{1,2}):)?(\d{1,2}):(\d{2}(?:[.,]\d+)?)(?![\d:])/;
/** A count since 1970 shows its unit by its size. */
const EPOCH_S = { least: 1e9, most: 4e9 };

/** In SI units, except for the position, which is in the table's own. */
export interface PowerRow {
  timeS: number;
  x: number;
  y: number;
  zM: number;
  /** Drawn so far. */
  energyJ: number;
  surface?: SurfaceClass;
}

export interface PowerTable extends Pick<PowerColumns, 'isDegrees' | 'metresPerUnit'> {
  rows: PowerRow[];
  hasHeights: boolean;
  hasSurfaces: boolean;
}

/** Any figure may be NaN: a logger that merges topics leaves blank what it has not just heard. */
type Reading = Omit<PowerRow, 'energyJ'> & { powerW: number };

function timeOf(path: string, line: number, field: string): { value: number; isClock: boolean } {
  const clock = CLOCK.exec(field)?.slice(1, 4);
  const value = clock
    ? clock.reduce((sumS, part) => 60 * sumS + (parseValue(part || '0') ?? NaN), 0)
    : parseValue(field);
  if (value !== undefined) return { value, isClock: clock !== undefined };
  const advice = 'Write seconds, or a time of day such as 14:05:09.25';
  throw refuseFile(
    'invalid-log',
    path,
    `has ${quoted(field)} on line ${line}, where a time should be. ${advice}.`,
  );
}

function surfaceOf(path: string, line: number, field: string): SurfaceClass | undefined {
  const surface = SURFACE_CLASSES.find((name) => name === field.toLowerCase());
  if (surface || Number.isNaN(parseValue(field))) return surface;
  const advice = `A surface is one of ${SURFACE_CLASSES.join(', ')}`;
  throw refuseFile('invalid-log', path, `has the surface ${quoted(field)} on line ${line}. ${advice}.`);
}

function readReadings(path: string, table: TextTable, columns: PowerColumns): Reading[] {
  const { at, wattsPerUnit, metresPerHeightUnit } = columns;
  const factors = [at.voltage, at.current, at.power].filter((column) => column !== undefined);
  const numeric = [at.x, at.y, at.z ?? at.x, ...factors];
  let { secondsPerUnit } = columns;
  return Array.from(table.rows(numeric), ({ line, values: [x, y, z, ...electric], fields }) => {
    const { value, isClock } = timeOf(path, line, fields[at.time]);
    secondsPerUnit ??= [1e-3, 1e-6, 1e-9].find(
      (unit) => value * unit > EPOCH_S.least && value * unit < EPOCH_S.most,
    );
    return {
      timeS: isClock ? value : value * (secondsPerUnit ?? 1),
      x,
      y,
      zM: at.z === undefined ? 0 : z * metresPerHeightUnit,
      powerW: electric.reduce((product, factor) => product * factor, wattsPerUnit),
      surface: at.surface === undefined ? undefined : surfaceOf(path, line, fields[at.surface]),
    };
  }).filter(({ timeS }) => Number.isFinite(timeS));
}

/** Oldest first. */
function inOrder(path: string, given: Reading[]): Reading[] {
  const gapsS = given
    .slice(1)
    .map(({ timeS }, index) => timeS - given[index].timeS)
    .filter(Boolean);
  const usualS = gapsS.length > 0 ? quantile(gapsS, 0.5) : 0;
  if (Math.abs(usualS) > LONGEST_GAP_S) {
    const advice =
      'A row each second is needed. If its time is not in seconds, name the unit, as in "time (ms)"';
    throw refuseFile(
      'invalid-log',
      path,
      `has rows ${Number(Math.abs(usualS).toPrecision(3))} s apart. ${advice}.`,
    );
  }
  if (usualS !== 0 && Math.abs(usualS) < SHORTEST_GAP_S) {
    throw refuseFile(
      'invalid-log',
      path,
      "has times that hardly move, as a spreadsheet's count of days does. Save them as seconds, or as times of day.",
    );
  }
  return usualS < 0 ? given.toReversed() : given;
}

/** A Go2's current is negative while it discharges, and most meters' is positive. */
function dischargeSign(path: string, readings: Reading[]): number {
  const powersW = readings.map(({ powerW }) => powerW).filter(Number.isFinite);
  if (powersW.length === 0)
    throw refuseFile('invalid-log', path, 'has no row with both a voltage and a current.');
  const usualW = quantile(powersW, 0.5);
  if (Math.abs(usualW) >= PLAUSIBLE_W.least && Math.abs(usualW) <= PLAUSIBLE_W.most) return Math.sign(usualW);
  const advice = 'Use volts and amperes, or name the unit, as in "current (mA)"';
  throw refuseFile(
    'invalid-log',
    path,
    `shows a usual power of ${Math.abs(usualW).toFixed(1)} W, which no Go2 draws. ${advice}.`,
  );
}

/** Each power holds until the next, for as long as a gap may be. */
function withEnergy(readings: Reading[], sign: number): PowerRow[] {
  const rows: PowerRow[] = [];
  let held = { powerW: 0, timeS: -Infinity };
  let [energyJ, lastS] = [0, NaN];
  for (const { powerW, ...reading } of readings) {
    const { timeS, x, y } = reading;
    energyJ += held.powerW * Math.max(0, timeS - lastS) || 0;
    lastS = timeS;
    if (Number.isFinite(powerW)) held = { powerW: sign * powerW, timeS };
    if (Number.isFinite(x + y) && Math.abs(timeS - held.timeS) <= LONGEST_GAP_S)
      rows.push({ ...reading, energyJ });
  }
  return rows;
}

/** A table of time, position, voltage and current, as a logger or a spreadsheet saves it. */
export async function readPowerTable(path: string): Promise<PowerTable> {
  if ((await fileBytes(path)) > MAX_TABLE_BYTES)
    throw refuseFile(
      'invalid-log',
      path,
      `is over ${MAX_TABLE_BYTES / 1e6} MB, the limit for a table. Split it.`,
    );
  return refusingAs('invalid-log', async () => {
    const table = new TextTable(path, await readText(path), {
      of: 'power',
      columns: 'time, x, y, voltage and current',
      isSparse: true,
    });
    const columns = findPowerColumns(path, table.headings);
    const readings = inOrder(path, readReadings(path, table, columns));
    const { isDegrees, metresPerUnit, at } = columns;
    const rows = withEnergy(readings, dischargeSign(path, readings));
    return {
      rows,
      isDegrees,
      metresPerUnit,
      hasHeights: at.z !== undefined,
      hasSurfaces: rows.some(({ surface }) => surface),
    };
  });
}
