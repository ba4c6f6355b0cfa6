import { inflateSync } from 'node:zlib';
import { getDecoder, type GeoTIFFImage } from 'geotiff';
import { unpackLzw } from './unpackLzw.ts';

type DecoderParameters = Parameters<typeof getDecoder>[1];
/** From a strip or tile as it is stored to its samples, in the file's byte order. */
export type Decode = (block: ArrayBufferLike) => ArrayBufferLike | Promise<ArrayBufferLike>;

export const UNCOMPRESSED = 1;
const LZW = 5;
const DEFLATE = [8, 32946];
const LERC = 34887;
/** The TIFF compression that each of LERC's optional outer layers equals. */
const LERC_OUTER_LAYERS = [UNCOMPRESSED, 8, 50000];
const NO_PREDICTOR = 1;
const INTEGER_PREDICTOR = 2;

export function swapBytes(block: ArrayBufferLike, bitsPerSample: number): ArrayBufferLike {
  const bytes = Buffer.from(block);
  if (bitsPerSample === 16) bytes.swap16();
  if (bitsPerSample === 32) bytes.swap32();
  if (bitsPerSample === 64) bytes.swap64();
  return block;
}

export function compressionOf(image: GeoTIFFImage): number {
  return image.getFileDirectory().getValue('Compression') ?? UNCOMPRESSED;
}

/** Of a whole strip or tile with all its bands, once it is decoded. */
export function blockBytes(image: GeoTIFFImage): number {
  const rowBits = image.getTileWidth() * image.getSamplesPerPixel() * image.getBitsPerSample(0);
  return Math.ceil(rowBits / 8) * image.getTileHeight();
}

async function libraryDecoder(compression: number, parameters: DecoderParameters): Promise<Decode> {
  const decoder = await getDecoder(compression, parameters);
  return (block) => decoder.decode(block);
}

/** The library drops LERC's validity mask, which would turn holes into ground at 0 m. */
async function lercDecoder(image: GeoTIFFImage, parameters: DecoderParameters): Promise<Decode> {
  const lerc = await import('lerc');
  await lerc.load();
  const options = (await image.getFileDirectory().loadValue('LercParameters')) as number[] | undefined;
  const unpack = await libraryDecoder(LERC_OUTER_LAYERS[options?.[1] ?? 0], parameters);
  return async (block) => {
    const { pixels, mask } = lerc.decode((await unpack(block)) as ArrayBuffer, { returnInterleaved: true });
    const samples = pixels[0].slice();
    // GDAL masks only NaN, so integer samples never have a mask.
    mask?.forEach((isValid, index) => {
      if (!isValid) samples[index] = NaN;
    });
    return samples.buffer;
  };
}

/** The library's own LZW and DEFLATE are many times slower than these, and unpack without a limit. */
async function unpacker(image: GeoTIFFImage, parameters: DecoderParameters): Promise<Decode> {
  const compression = compressionOf(image);
  // Some writers fill the only strip up to the rows that it could have.
  const maxOutputLength = Math.max(blockBytes(image), 2 ** 24);
  if (compression === LZW) return (block) => unpackLzw(new Uint8Array(block), blockBytes(image)).buffer;
  if (DEFLATE.includes(compression))
    return (block) => new Uint8Array(inflateSync(new Uint8Array(block), { maxOutputLength })).buffer;
  return compression === LERC ? lercDecoder(image, parameters) : libraryDecoder(compression, parameters);
}

export async function blockDecoder(image: GeoTIFFImage): Promise<Decode> {
  const tags = image.getFileDirectory();
  const bits = image.getBitsPerSample(0);
  const predictor = (await tags.loadValue('Predictor')) ?? NO_PREDICTOR;
  const parameters = {
    tileWidth: image.getTileWidth(),
    tileHeight: image.getTileHeight(),
    planarConfiguration: image.planarConfiguration,
    bitsPerSample: Array<number>(image.getSamplesPerPixel()).fill(bits),
    predictor: NO_PREDICTOR,
    JPEGTables: await tags.loadValue('JPEGTables'),
  };
  const unpack = await unpacker(image, parameters);
  if (predictor === NO_PREDICTOR || compressionOf(image) === LERC) return unpack;
  const undoPredictor = await libraryDecoder(UNCOMPRESSED, { ...parameters, predictor });
  if (image.littleEndian) return async (block) => undoPredictor(await unpack(block));
  // The library undoes a predictor as if the samples were little-endian, so they are turned round for it.
  return async (block) => {
    const differences = await unpack(block);
    if (predictor === INTEGER_PREDICTOR) swapBytes(differences, bits);
    return swapBytes(await undoPredictor(differences), bits);
  };
}
