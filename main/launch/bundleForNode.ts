import type { BuildOptions, Plugin } from 'esbuild';
import { ROOT } from './bundlePage.ts';
import { CARRIED_PACKAGES } from './carriedPackages.ts';

/** Only for our own imports: the GeoTIFF library has an older `lerc` of its own, which is bundled. */
const leaveCarriedPackages: Plugin = {
  name: 'carried-packages',
  setup(build) {
    build.onResolve({ filter: /^[@a-z]/ }, ({ path, importer }) =>
      path in CARRIED_PACKAGES && !importer.slice(ROOT.length).includes('node_modules')
        ? { external: true }
        : undefined,
    );
  },
};

export const FOR_NODE = {
  absWorkingDir: ROOT,
  entryNames: '[name]',
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: ['electron', 'esbuild'],
  plugins: [leaveCarriedPackages],
  define: { BUILT_FOR: JSON.stringify(`${process.platform}-${process.arch}`) },
  metafile: true,
  logLevel: 'error',
  // A pattern may match nothing: not every folder has a worker.
  logOverride: { 'empty-glob': 'silent' },
} satisfies BuildOptions;

/** Bundled CommonJS packages still `require` Node's own modules. */
export const AS_MODULES = {
  format: 'esm',
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module';\nconst require = requireFrom(import.meta.url);",
  },
} satisfies BuildOptions;
