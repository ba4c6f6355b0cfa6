import { fileBytes, withFile } from '../demFiles.ts';
import { damaged } from '../faults.ts';

/** Far more than any pyramid of overviews and masks. A damaged chain of images can be a loop. */
const MOST_IMAGES = 64;
const MOST_TAGS = 1000;
const BIG_TIFF = 43;

/**
 * Counts a TIFF's images, and checks that no tag claims more values than the file has bytes: the library would
 * allocate them before it looked.
 */
export async function countTiffImages(path: string): Promise<number> {
  const bytes = await fileBytes(path);
  const images = await withFile(path, (read) => {
    const isLittleEndian = read(0, 1).toString() === 'I';
    const unsignedAt = (offset: number, length: number): number => {
      const digits = read(offset, length);
      if (digits.length < length) return Infinity;
      return (isLittleEndian ? digits.reverse() : digits).reduce((sum, digit) => 256 * sum + digit, 0);
    };
    const [countBytes, wordBytes] = unsignedAt(2, 2) === BIG_TIFF ? [8, 8] : [2, 4];
    const tagBytes = 4 + 2 * wordBytes;

    let count = 0;
    for (let at = unsignedAt(wordBytes, wordBytes); at !== 0 && count < MOST_IMAGES; count++) {
      const tags = unsignedAt(at, countBytes);
      if (tags > MOST_TAGS) return 0;
      for (let tag = 0; tag < tags; tag++) {
        if (unsignedAt(at + countBytes + tag * tagBytes + 4, wordBytes) > bytes) return 0;
      }
      at = unsignedAt(at + countBytes + tags * tagBytes, wordBytes);
    }
    return count;
  });
  if (images === 0) throw damaged(path, 'its header describes more than it holds');
  return images;
}
