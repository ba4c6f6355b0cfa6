import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { AS_MODULES, FOR_NODE } from './bundleForNode.ts';
import { bundlePage, ROOT } from './bundlePage.ts';
import { carryPackages } from './carriedPackages.ts';
import { bundledPackages, NOTICES_FILE, noticesFor } from './notices.ts';

const OUT = join(ROOT, 'out');

const PROGRAMS = [
  'main/electron/electron.ts',
  'main/electron/plannerUtility.ts',
  'main/drive/linkChild.ts',
  'main/drive/driverChild.ts',
  'main/host/packChild.ts',
  'main/cli/footfall.ts',
];
const FOLDERS_WITH_WORKERS = ['robot-link', 'simulator', 'planner-worker', 'models', 'main'];

/**
 * Puts every program, worker and shared chunk side by side in out/, and the page in out/page/. With the shipped models,
 * that folder is the whole product: the desktop app and the npm package add nothing to it.
 */
export async function buildApp(): Promise<void> {
  await rm(OUT, { recursive: true, force: true });
  await mkdir(join(OUT, 'page'), { recursive: true });
  const workers = FOLDERS_WITH_WORKERS.filter((folder) => existsSync(join(ROOT, folder))).map(
    (folder) => `./${folder}/**/*.worker.ts`,
  );
  const [carried, page, programs] = await Promise.all([
    carryPackages(OUT),
    bundlePage(),
    build({
      ...FOR_NODE,
      ...AS_MODULES,
      outdir: OUT,
      entryPoints: [...PROGRAMS, ...workers],
      splitting: true,
    }),
    // A sandboxed preload cannot be an ES module.
    build({ ...FOR_NODE, outfile: join(OUT, 'preload.cjs'), entryPoints: ['main/electron/preload.ts'] }),
  ]);
  for (const [name, contents] of page.files) await writeFile(join(OUT, 'page', name), contents);
  const bundled = [page.metafile, programs.metafile].flatMap(bundledPackages);
  await writeFile(join(OUT, NOTICES_FILE), await noticesFor([...carried, ...bundled]));
}
