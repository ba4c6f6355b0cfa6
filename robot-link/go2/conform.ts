import { FIELDS, type Field, type MessageType } from './definitions.ts';

export type Message = Record<string, unknown>;

function misfit(field: Field): never {
  throw new TypeError(
    `The field "${field.name}" is not a fit ${field.type}${field.isArray ? ' array' : ''}.`,
  );
}

function conformOne(field: Field, value: unknown): unknown {
  const { type } = field;
  if (field.isComplex) return conform(type as MessageType, value ?? {});
  if (type === 'string') return typeof (value ??= '') === 'string' ? value : misfit(field);
  if (type === 'bool') return typeof (value ??= false) === 'boolean' ? value : misfit(field);
  const isFloat = type.startsWith('float');
  if (value === undefined) return 0;
  if (value === null && isFloat) return NaN;
  if (typeof value === 'bigint') return Number(value);
  return typeof value === 'number' && (isFloat || Number.isInteger(value)) ? value : misfit(field);
}

function conformArray(field: Field, value: unknown): unknown {
  const isBytes = field.type === 'uint8';
  const given =
    isBytes && typeof value === 'string'
      ? Buffer.from(value, 'base64')
      : (value ?? Array.from({ length: field.arrayLength ?? 0 }));
  if (!Array.isArray(given) && !ArrayBuffer.isView(given)) misfit(field);
  const items = Array.from(given as ArrayLike<unknown>, (item) => conformOne(field, item));
  if (items.length !== (field.arrayLength ?? items.length)) misfit(field);
  return isBytes ? Buffer.from(items as number[]).toString('base64') : items;
}

/**
 * The whole message, by rosbridge's rules: a missing field takes its default, and bytes become base64. Throws on an
 * unknown field, a wrong type or length, and a fraction in an integer.
 */
export function conform(type: MessageType, value: unknown): Message {
  if (typeof value !== 'object' || value === null) throw new TypeError(`A ${type} is an object.`);
  const message: Message = {};
  for (const field of FIELDS[type]) {
    message[field.name] = (field.isArray ? conformArray : conformOne)(field, (value as Message)[field.name]);
  }
  const stray = Object.keys(value).find((name) => !Object.hasOwn(message, name));
  if (stray !== undefined) throw new TypeError(`A ${type} has no field "${stray}".`);
  return message;
}
