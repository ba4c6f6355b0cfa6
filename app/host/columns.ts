import type { Channel } from './link.ts';

/** A shorter list crosses quickly enough as it is. */
const LEAST_RECORDS = 2000;
/** A route lies no deeper in any message. */
const DEEPEST = 5;

type Fields = Record<string, unknown>;
/** Numbers as they are. Any other field is an index into its distinct values. */
type Column = { numbers: Float64Array } | { values: unknown[]; indices: Uint32Array };

interface Table {
  recordCount: number;
  columns: Record<string, Column>;
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function isFlat(value: unknown): value is Fields {
  return (
    isFields(value) && Object.values(value).every((field) => typeof field !== 'object' || field === null)
  );
}

function isTable(value: unknown): value is Table {
  return isFields(value) && 'recordCount' in value && 'columns' in value;
}

function toColumn(fields: unknown[]): Column {
  if (fields.every((field) => typeof field === 'number')) return { numbers: Float64Array.from(fields) };
  const places = new Map([...new Set(fields)].map((value, index) => [value, index]));
  return { values: [...places.keys()], indices: Uint32Array.from(fields, (field) => places.get(field) ?? 0) };
}

function toTable(value: unknown): Table | undefined {
  if (!Array.isArray(value) || value.length < LEAST_RECORDS || !value.every(isFlat)) return undefined;
  const names = new Set<string>();
  for (const record of value) for (const name in record) names.add(name);
  const columns = [...names].map((name) => [name, toColumn(value.map((record) => record[name]))] as const);
  return { recordCount: value.length, columns: Object.fromEntries(columns) };
}

function toRecords(value: unknown): Fields[] | undefined {
  if (!isTable(value)) return undefined;
  const records = Array.from({ length: value.recordCount }, (): Fields => ({}));
  for (const [name, column] of Object.entries(value.columns)) {
    records.forEach((record, index) => {
      const field = 'numbers' in column ? column.numbers[index] : column.values[column.indices[index]];
      if (field !== undefined) record[name] = field;
    });
  }
  return records;
}

function replacing(value: unknown, replace: (part: unknown) => unknown, depth = 0): unknown {
  const replaced = replace(value);
  if (replaced !== undefined || depth === DEEPEST) return replaced ?? value;
  const within = (part: unknown): unknown => replacing(part, replace, depth + 1);
  if (Array.isArray(value)) return value.length < LEAST_RECORDS ? value.map(within) : value;
  return isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([name, part]) => [name, within(part)]))
    : value;
}

/**
 * Posts each long list of flat records, such as a route, as one array for each field. Object by object, a route of
 * kilometres would hold up the page for a large part of a second.
 */
export function postingColumns({ post, on }: Channel): Channel {
  return { on, post: (message) => post(replacing(message, toTable)) };
}

/** The other end. */
export function receivingColumns({ post, on }: Channel): Channel {
  return { post, on: (receive) => on((message) => receive(replacing(message, toRecords))) };
}
