import koffi from 'koffi';
import { conform, type Message } from '../go2/conform.ts';
import { FIELDS, type Field, type MessageType } from '../go2/definitions.ts';

/** From Cyclone's dds_opcodes.h. */
const OP = { field: 1 << 24, end: 0, string: 5, sequence: 7, array: 8, noMemoryCopy: 1 };

const PRIMITIVES = {
  bool: { code: 1, array: Uint8Array },
  int8: { code: 1, array: Int8Array },
  uint8: { code: 1, array: Uint8Array },
  int16: { code: 2, array: Int16Array },
  uint16: { code: 2, array: Uint16Array },
  int32: { code: 3, array: Int32Array },
  uint32: { code: 3, array: Uint32Array },
  float32: { code: 3, array: Float32Array },
  int64: { code: 4, array: undefined },
  float64: { code: 4, array: Float64Array },
};
type Primitive = keyof typeof PRIMITIVES;

const SEQUENCE = koffi.struct({ maximum: 'uint32', length: 'uint32', buffer: 'void *', release: 'bool' });

/** A field that is no struct, and the way to it from the top of its message. */
interface Leaf {
  field: Field;
  path: (string | number)[];
}

/** How Cyclone is to read one type's samples from memory. */
export interface Layout {
  descriptor: object;
  /** A message as the C struct that the descriptor describes. */
  toSample(message: unknown): unknown;
}

/** CDR marks no struct's beginning or end, so nested structs can be laid out flat. */
function leavesOf(type: MessageType, above: Leaf['path'] = []): Leaf[] {
  return FIELDS[type].flatMap((field): Leaf[] => {
    const path = [...above, field.name];
    if (!field.isComplex) return [{ field, path }];
    const inner = field.type as MessageType;
    if (!field.isArray) return leavesOf(inner, path);
    if (field.arrayLength === undefined)
      throw new TypeError(`${type} holds a list of structs, and cannot lie flat.`);
    return Array.from({ length: field.arrayLength }, (_, index) => leavesOf(inner, [...path, index])).flat();
  });
}

function memberType({ type, isArray, arrayLength }: Field): Parameters<typeof koffi.sizeof>[0] {
  if (!isArray) return type === 'string' ? 'const char *' : type;
  return arrayLength === undefined ? SEQUENCE : koffi.array(type, arrayLength);
}

function opsFor({ type, isArray, arrayLength }: Field, offset: number): number[] {
  const code = type === 'string' ? OP.string : PRIMITIVES[type as Primitive].code;
  if (!isArray) return [OP.field | (code << 16), offset];
  if (arrayLength === undefined) return [OP.field | (OP.sequence << 16) | (code << 8), offset];
  return [OP.field | (OP.array << 16) | (code << 8), offset, arrayLength];
}

function memberValue({ field, path }: Leaf, message: Message): unknown {
  const value = path.reduce<unknown>((within, key) => (within as Message)[key], message);
  if (!field.isArray) return value;
  const items = typeof value === 'string' ? Buffer.from(value, 'base64') : (value as number[]);
  const TypedArray = PRIMITIVES[field.type as Primitive].array ?? Float64Array;
  const buffer = new TypedArray(items);
  const { length } = buffer;
  return field.arrayLength === undefined ? { maximum: length, length, buffer, release: false } : buffer;
}

/** What `idlc` would generate, built at run time so that the user needs no compiler. */
export function layoutOf(type: MessageType): Layout {
  const leaves = leavesOf(type);
  const members = <Value>(valueOf: (leaf: Leaf) => Value): Record<string, Value> =>
    Object.fromEntries(leaves.map((leaf, index) => [`m${index}`, valueOf(leaf)]));
  const struct = koffi.struct(members(({ field }) => memberType(field)));
  const pointer = koffi.pointer(struct);
  const ops = leaves.flatMap(({ field }, index) => opsFor(field, koffi.offsetof(struct, `m${index}`)));
  const [rosPackage, , name] = type.split('/');
  const noMetadata = { data: null, size: 0 };
  return {
    descriptor: {
      size: koffi.sizeof(struct),
      align: koffi.alignof(struct),
      flags: OP.noMemoryCopy,
      keyCount: 0,
      typeName: `${rosPackage}::msg::dds_::${name}_`,
      keys: null,
      opCount: leaves.length + 1,
      ops: Uint32Array.from([...ops, OP.end]),
      meta: '',
      typeInformation: noMetadata,
      typeMapping: noMetadata,
      representations: 0,
    },
    toSample(message) {
      const whole = conform(type, message);
      return koffi.as(
        members((leaf) => memberValue(leaf, whole)),
        pointer,
      );
    },
  };
}
