const CLEAR = 256;
const END = 257;
const FIRST_STRING = 258;
const CODE_BITS = { least: 9, most: 12 };
const MOST_CODES = 2 ** CODE_BITS.most;
/** No code stands for more bytes than there are codes. */
const MOST_GROWTH = Math.ceil((8 * MOST_CODES) / CODE_BITS.most);

/** Where each code's string begins in the output. It ends with the first byte of the next code's. */
const starts = new Int32Array(MOST_CODES + 1);

/**
 * TIFF's LZW, up to `mostBytes` of output. Every string of the dictionary has been written once already, so a code
 * is a copy from earlier output, and nothing is built or allocated for it.
 */
export function unpackLzw(packed: Uint8Array, mostBytes: number): Uint8Array<ArrayBuffer> {
  const size = Math.min(mostBytes, packed.length * MOST_GROWTH);
  const bytes = new Uint8Array(size);
  let written = 0;
  let next = FIRST_STRING;
  let codeBits = CODE_BITS.least;
  let held = 0;
  let heldBits = 0;
  for (let at = 0; at < packed.length && written < size;) {
    held = (held << 8) | packed[at++];
    heldBits += 8;
    if (heldBits < codeBits) continue;
    heldBits -= codeBits;
    const code = (held >>> heldBits) & ((1 << codeBits) - 1);
    if (code === END) break;
    if (code === CLEAR) {
      next = FIRST_STRING;
      codeBits = CODE_BITS.least;
      continue;
    }
    if (code >= next) throw new RangeError(`LZW code ${code} is not in the dictionary.`);
    if (next <= MOST_CODES) starts[next++] = written;
    // TIFF widens its codes one entry early.
    if (next >= 1 << codeBits && codeBits < CODE_BITS.most) codeBits++;
    if (code < CLEAR) {
      bytes[written++] = code;
      continue;
    }
    const last = starts[code + 1];
    for (let from = starts[code]; from <= last && written < size;) bytes[written++] = bytes[from++];
  }
  return written === size ? bytes : bytes.slice(0, written);
}
