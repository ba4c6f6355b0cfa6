import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { reading } from '#simulator/node/files.ts';

const BLOCK_BYTES = 1 << 18;
const MOST_BLOCKS = 256;

/** Tells one file's content from another's. Past 64 MiB it reads that much, in evenly spread blocks, and so stays quick. */
export function fileDigest(path: string): Promise<string> {
  return reading(path, async () => {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      const hash = createHash('sha256').update(String(size));
      const block = Buffer.alloc(BLOCK_BYTES);
      const stride = Math.max(BLOCK_BYTES, Math.floor((size - BLOCK_BYTES) / (MOST_BLOCKS - 1)));
      for (let offset = 0; offset < size; offset += stride) {
        const { bytesRead } = await file.read(block, 0, BLOCK_BYTES, offset);
        hash.update(block.subarray(0, bytesRead));
      }
      return hash.digest('hex');
    } finally {
      await file.close();
    }
  });
}
