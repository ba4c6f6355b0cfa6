import type { GeoTIFFImage, Pool } from 'geotiff';
import { BLOCK_BUDGET_BYTES, remembering, type Block, type BlockGrid, type Samples } from '../blocks.ts';
import { fileBytes, readBytes } from '../demFiles.ts';
import { checkSize, damaged, refuseFile } from '../faults.ts';
import { blockBytes, blockDecoder, compressionOf, swapBytes, UNCOMPRESSED } from './tiffDecoder.ts';

const SEPARATE_PLANES = 2;
const FLOAT = 3;

/** Whether the samples, once decoded, can be viewed as a typed array just as they lie. */
function hasPlainSamples(image: GeoTIFFImage): boolean {
  return (image.getSampleFormat(0) === FLOAT ? [32, 64] : [8, 16, 32]).includes(image.getBitsPerSample(0));
}

/** Where each strip or tile lies, once the file is known to hold them all. */
async function readBlockTable(
  path: string,
  image: GeoTIFFImage,
  blocks: number,
): Promise<{ offsets: number[]; lengths: number[] }> {
  const tags = image.getFileDirectory();
  const offsets = Array.from((await tags.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets')) ?? []);
  const lengths = Array.from(
    (await tags.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [],
  );
  if (Math.min(offsets.length, lengths.length) < blocks)
    throw damaged(path, 'it does not say where all its cells are');
  const end = offsets.reduce((last, offset, block) => Math.max(last, offset + lengths[block]), 0);
  const bytes = await fileBytes(path);
  if (end > bytes) throw damaged(path, `it ends after ${bytes} of ${end} bytes`);
  return { offsets, lengths };
}

function splitBands(image: GeoTIFFImage, samples: Samples, count: number): Block {
  if (count === 1) return [samples];
  return Array.from({ length: count }, (_, band) => {
    const own = image.getArrayForSample(0, Math.floor(samples.length / count));
    for (let cell = 0; cell < own.length; cell++) own[cell] = samples[cell * count + band];
    return own;
  });
}

/** Checks an image's size against the limits and against its file. Each block is then decoded when it is asked for. */
export async function openTiffBlocks(path: string, image: GeoTIFFImage): Promise<BlockGrid> {
  const [width, height] = [image.getWidth(), image.getHeight()];
  const [blockWidth, storedHeight] = [image.getTileWidth(), image.getTileHeight()];
  checkSize(path, width, height, 'in windows');
  checkSize(path, blockWidth, storedHeight, 'in windows');
  const bits = image.getBitsPerSample(0);
  const planes = image.planarConfiguration === SEPARATE_PLANES ? image.getSamplesPerPixel() : 1;
  const bandsInPlane = image.getSamplesPerPixel() / planes;
  const blocksAcross = Math.ceil(width / blockWidth);
  const blocksInPlane = blocksAcross * Math.ceil(height / storedHeight);
  const { offsets, lengths } = await readBlockTable(path, image, planes * blocksInPlane);

  // An uncompressed strip may be the whole image, so it is read row by row.
  const isByRow = compressionOf(image) === UNCOMPRESSED && !image.isTiled && hasPlainSamples(image);
  const blockHeight = isByRow ? 1 : storedHeight;
  if (blockBytes(image) * (blockHeight / storedHeight) > BLOCK_BUDGET_BYTES / 2) {
    const advice = 'Crop it, or save it in tiles with gdal_translate -co TILED=YES';
    throw refuseFile(
      'map-too-large',
      path,
      `is stored in pieces of over ${BLOCK_BUDGET_BYTES / 2e6} MB. ${advice}.`,
    );
  }
  const rowBytes = (blockWidth * bandsInPlane * bits) / 8;
  const decode = await blockDecoder(image);

  async function readPlane(index: number, top: number): Promise<Block> {
    const skipped = (top % storedHeight) * rowBytes;
    const length = isByRow ? Math.min(rowBytes, lengths[index] - skipped) : lengths[index];
    const bytes = await decode((await readBytes(path, offsets[index] + skipped, length)).buffer);
    if (bytes.byteLength < Math.min(blockHeight, height - top) * rowBytes)
      throw damaged(path, 'its contents do not match its header');
    const samples = image.getArrayForSample(0, image.littleEndian ? bytes : swapBytes(bytes, bits));
    return splitBands(image, samples, bandsInPlane);
  }

  /** Half floats and odd numbers of bits are left to the library, whose pool of workers is its one hook for a decoder. */
  function readOddBlock(left: number, top: number): Promise<Block> {
    const bindParameters: Pool['bindParameters'] = () => ({ decode: async (block) => decode(block) });
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the reader calls nothing else
    const pool = { bindParameters } as Pool;
    const window = [left, top, left + blockWidth, Math.min(height, top + blockHeight)];
    return image.readRasters({ pool, window });
  }

  return remembering({
    blockWidth,
    blockHeight,
    async blockAt(across, down) {
      const top = down * blockHeight;
      const first = Math.floor(top / storedHeight) * blocksAcross + across;
      const indices = Array.from({ length: planes }, (_, plane) => first + plane * blocksInPlane);
      if (indices.every((index) => lengths[index] === 0)) return [];
      if (!hasPlainSamples(image)) return readOddBlock(across * blockWidth, top);
      const emptyPlane = (): Block => [new Uint8Array(blockWidth * blockHeight)];
      const bands = indices.map(async (index) =>
        lengths[index] === 0 ? emptyPlane() : readPlane(index, top),
      );
      return (await Promise.all(bands)).flat();
    },
  });
}
