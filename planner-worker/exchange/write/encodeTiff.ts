/** A field's type follows from its array's. Text is ASCII. */
export type TiffField = string | Uint16Array | Uint32Array | Float64Array;
export type TiffFields = Record<number, TiffField | undefined>;

const HEADER_BYTES = 8;
const ENTRY_BYTES = 12;
const TYPE_BY_BYTES: Record<number, number> = { 1: 2, 2: 3, 4: 4, 8: 12 };
const [STRIP_OFFSETS, STRIP_BYTE_COUNTS] = [273, 279];

/**
 * A little-endian TIFF of one image, whose fields go by their tags. The GeoTIFF library's own writer holds only 1000
 * bytes of fields, cannot compress, and puts a raster without a coordinate system on WGS 84.
 */
export function encodeTiff(given: TiffFields, strips: Uint8Array[]): Buffer {
  const parts: Uint8Array[] = [];
  let end = HEADER_BYTES;
  const append = (bytes: Uint8Array): number => {
    const start = end;
    const padding = new Uint8Array(bytes.length % 2);
    parts.push(bytes, padding);
    end += bytes.length + padding.length;
    return start;
  };
  const all: TiffFields = {
    ...given,
    [STRIP_OFFSETS]: Uint32Array.from(strips, append),
    [STRIP_BYTE_COUNTS]: Uint32Array.from(strips, ({ length }) => length),
  };
  // Whole-number keys come in rising order, as a directory needs.
  const entries = Object.entries(all).flatMap(([tag, field]) => {
    if (field === undefined) return [];
    const values = typeof field === 'string' ? new TextEncoder().encode(`${field}\0`) : field;
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const entry = Buffer.alloc(ENTRY_BYTES);
    entry.writeUInt16LE(Number(tag));
    entry.writeUInt16LE(TYPE_BY_BYTES[values.BYTES_PER_ELEMENT], 2);
    entry.writeUInt32LE(values.length, 4);
    if (bytes.length > 4) entry.writeUInt32LE(append(bytes), 8);
    else entry.set(bytes, 8);
    return [entry];
  });
  const header = Buffer.from('II*\0\0\0\0\0', 'latin1');
  header.writeUInt32LE(end, 4);
  const count = new Uint8Array(Uint16Array.of(entries.length).buffer);
  return Buffer.concat([header, ...parts, count, ...entries, new Uint8Array(4)]);
}
