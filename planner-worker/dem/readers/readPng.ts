import { inflateSync } from 'node:zlib';
import { decode, type DecodedPng } from 'fast-png';
import { readWholeBytes } from '../demFiles.ts';
import { checkSize, damaged, looksLikePicture, unsupported } from '../faults.ts';
import { fillWindow, type Contents, type StoredRaster } from '../storedRaster.ts';

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME_BYTES = 12;
const HEADER_BYTES = 33;
const CHANNELS_BY_COLOUR_TYPE = [1, 0, 3, 1, 2, 0, 4];
const COLOUR_ADVICE = {
  heights: 'A height map is grey.',
  surfaces: 'A map of surfaces is grey, or has a palette.',
};

/** The library trusts the header's size: it allocates that, and pads missing rows with zeros. */
function checkedDecode(bytes: Buffer, rowBytes: number, rows: number): DecodedPng | undefined {
  const packed: Buffer[] = [];
  try {
    for (let at = SIGNATURE_BYTES; bytes.toString('latin1', at + 4, at + 8) !== 'IEND';) {
      const length = bytes.readUInt32BE(at);
      if (bytes.toString('latin1', at + 4, at + 8) === 'IDAT')
        packed.push(bytes.subarray(at + 8, at + 8 + length));
      at += CHUNK_FRAME_BYTES + length;
    }
    // Each row begins with a filter byte, and interlacing nearly doubles the rows.
    const unpacked = inflateSync(Buffer.concat(packed), { maxOutputLength: (rowBytes + 2) * (rows + 4) });
    return unpacked.length < (rowBytes + 1) * rows ? undefined : decode(bytes, { checkCrc: true });
  } catch {
    return undefined;
  }
}

export async function decodePng(path: string): Promise<DecodedPng> {
  const bytes = await readWholeBytes(path);
  if (bytes.length < HEADER_BYTES) throw damaged(path, 'it ends within its header');
  const [width, height, depth] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20), bytes[24]];
  checkSize(path, width, height);
  if (depth !== 8 && depth !== 16)
    throw unsupported(path, `has ${depth} bits to a pixel. Save it with 8 or 16.`);
  const png = checkedDecode(bytes, (width * CHANNELS_BY_COLOUR_TYPE[bytes[25]] * depth) / 8, height);
  if (!png) throw damaged(path, 'its contents do not match its header');
  return png;
}

/** A height map in 8 or 16 bits. Editors also save grey as RGB or with a palette. Transparent is NoData. */
export async function readPng(path: string, contents: Contents): Promise<StoredRaster> {
  const png = await decodePng(path);
  const { width, height, depth, data, transparency } = png;
  // A map of classes keeps its codes as the palette's indices.
  const palette = png.channels === 1 && contents === 'heights' ? png.palette : undefined;
  const channels = palette?.[0]?.length ?? png.channels;
  const channelAt = (cell: number, channel: number): number =>
    palette ? (palette.at(data[cell])?.at(channel) ?? NaN) : data[cell * channels + channel];
  for (let cell = 0; channels >= 3 && cell < width * height; cell++) {
    const red = channelAt(cell, 0);
    if (red !== channelAt(cell, 1) || red !== channelAt(cell, 2))
      throw looksLikePicture(path, 'is in colour', COLOUR_ADVICE[contents]);
  }
  const hasAlpha = channels % 2 === 0;
  const levelAt = (cell: number): number =>
    hasAlpha && channelAt(cell, channels - 1) === 0 ? NaN : channelAt(cell, 0);
  return {
    width,
    height,
    crs: {},
    coding: { bareLevels: `grey levels from 0 to ${2 ** depth - 1}`, noData: transparency?.at(0) },
    read: (window) => Promise.resolve(fillWindow(window, width, levelAt)),
  };
}
