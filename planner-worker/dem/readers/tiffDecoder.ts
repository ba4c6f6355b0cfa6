import { getDecoder, type Pool } from 'geotiff';

type DecoderParameters = Parameters<Pool['bindParameters']>[1];
type Decode = (block: ArrayBufferLike) => Promise<ArrayBufferLike>;

const UNCOMPRESSED = 1;
const LERC = 34887;
/** The TIFF compression that each of LERC's optional outer layers equals. */
const LERC_OUTER_LAYERS = [UNCOMPRESSED, 8, 50000];
const NO_PREDICTOR = 1;
const INTEGER_PREDICTOR = 2;

async function libraryDecoder(compression: number, parameters: DecoderParameters): Promise<Decode> {
  const decoder = await getDecoder(compression, parameters);
  return (block) => decoder.decode(block);
}

function swapBytes(block: ArrayBufferLike, bitsPerSample: number): ArrayBufferLike {
  const bytes = Buffer.from(block);
  if (bitsPerSample === 16) bytes.swap16();
  if (bitsPerSample === 32) bytes.swap32();
  if (bitsPerSample === 64) bytes.swap64();
  return block;
}

/** The library undoes a predictor as if the samples were little-endian, so they are turned round for it. */
async function bigEndianDecoder(
  compression: number,
  parameters: DecoderParameters,
  bits: number,
): Promise<Decode> {
  const unpack = await libraryDecoder(compression, { ...parameters, predictor: NO_PREDICTOR });
  const undoPredictor = await libraryDecoder(UNCOMPRESSED, parameters);
  return async (block) => {
    const differences = await unpack(block);
    if (parameters.predictor === INTEGER_PREDICTOR) swapBytes(differences, bits);
    return swapBytes(await undoPredictor(differences), bits);
  };
}

/** The library drops LERC's validity mask, which would turn holes into ground at 0 m. */
async function lercDecoder(parameters: DecoderParameters): Promise<Decode> {
  const lerc = await import('lerc');
  await lerc.load();
  const { LercParameters: options } = parameters as { LercParameters?: ArrayLike<number> };
  const unpack = await libraryDecoder(LERC_OUTER_LAYERS[options?.[1] ?? 0], parameters);
  return async (block) => {
    const { pixels, mask } = lerc.decode((await unpack(block)) as ArrayBuffer);
    const samples = pixels[0].slice();
    // GDAL masks only NaN, so integer samples never have a mask.
    mask?.forEach((isValid, index) => {
      if (!isValid) samples[index] = NaN;
    });
    return samples.buffer;
  };
}

/** Stands in for the `geotiff` library's worker pool, which is its one hook around the decoding of a block. */
export function correctedDecoders(image: { littleEndian: boolean; bitsPerSample: number }): Pool {
  const choose = (compression: number, parameters: DecoderParameters): Promise<Decode> => {
    if (compression === LERC) return lercDecoder(parameters);
    if (image.littleEndian || parameters.predictor === NO_PREDICTOR)
      return libraryDecoder(compression, parameters);
    return bigEndianDecoder(compression, parameters, image.bitsPerSample);
  };
  const bindParameters: Pool['bindParameters'] = (compression, parameters) => {
    const decoder = choose(compression, parameters);
    return { decode: async (block) => (await decoder)(block) };
  };
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the reader calls nothing else
  return { bindParameters } as Pool;
}
