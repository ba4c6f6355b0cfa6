import { existsSync } from 'node:fs';
import { join } from 'node:path';

const SHARED = join(import.meta.dirname, '../../../shared');

/** Real DEMs and published policies belong to others, so they lie beside the checkout, if anywhere. */
export const hasShared = existsSync(SHARED);
export const NO_SHARED = 'needs the real DEMs and published policies in ../shared';

export const sharedPath = (path: string): string => join(SHARED, path);
