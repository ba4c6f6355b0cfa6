import { execSync } from 'node:child_process';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { version as koffiVersion } from 'koffi';
import manifest from '../../package.json' with { type: 'json' };
import { AS_MODULES, FOR_NODE } from './bundleForNode.ts';
import { ROOT } from './bundlePage.ts';
import { bundledPackages, NOTICES_FILE, noticesFor } from './notices.ts';

const NAME = 'footfall-bridge';
const UNIT = `${NAME}.service`;
/** The robot's own computer, and a PC that is wired to it. */
const PROCESSORS = ['arm64', 'x64'];

const destination = resolve(process.env.INIT_CWD ?? '.', process.argv.at(2) ?? join(ROOT, 'dist'));
const folder = join(destination, NAME);
await rm(folder, { recursive: true, force: true });
await mkdir(folder, { recursive: true });

const { metafile } = await build({
  ...FOR_NODE,
  ...AS_MODULES,
  entryPoints: [`main/cli/${NAME}.ts`],
  outdir: folder,
});
await copyFile(join(ROOT, 'robot-link/bridge', UNIT), join(folder, UNIT));
await writeFile(
  join(folder, NOTICES_FILE),
  await noticesFor([...bundledPackages(metafile), 'node_modules/koffi']),
);

const { version, license, engines } = manifest;
const packages = ['koffi', ...PROCESSORS.map((processor) => `@koromix/koffi-linux-${processor}`)];
const dependencies = Object.fromEntries(packages.map((name) => [name, koffiVersion]));
await writeFile(
  join(folder, 'package.json'),
  JSON.stringify(
    { name: NAME, version, license, engines, type: 'module', private: true, dependencies },
    null,
    2,
  ),
);
// A robot is seldom online, so its binary is fetched here. Only --force takes one for another processor.
execSync('npm install --silent --force --ignore-scripts --no-package-lock --omit=optional', {
  cwd: folder,
  stdio: 'inherit',
});
execSync(`tar -czf ${NAME}-${version}.tar.gz ${NAME}`, { cwd: destination, stdio: 'inherit' });
await rm(folder, { recursive: true });
console.log(join(destination, `${NAME}-${version}.tar.gz`));
