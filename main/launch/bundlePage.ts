import { basename, join } from 'node:path';
import { build, type Metafile } from 'esbuild';
import type { PageFiles } from '../host/page.ts';

/** The checkout. The modules of this folder only ever run from source. */
export const ROOT = join(import.meta.dirname, '../..');

/** Bundles the page in memory, so that serving from a checkout writes nothing. */
export async function bundlePage(): Promise<{ files: PageFiles; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['renderer/index.html', 'renderer/page.tsx', 'assets/icon.svg'],
    entryNames: '[name]',
    outdir: 'out/page',
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
    logLevel: 'error',
  });
  return { files: new Map(outputFiles.map(({ path, contents }) => [basename(path), contents])), metafile };
}
