import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from './bundlePage.ts';

const { platform, arch } = process;

/**
 * Packages that look for a binary beside their own code, and so cannot be bundled. A build carries the parts of each
 * that this platform needs, so installing it downloads nothing and runs no script.
 */
export const CARRIED_PACKAGES: Record<string, string[]> = {
  'onnxruntime-node': ['dist', `bin/napi-v6/${platform}/${arch}`],
  'onnxruntime-common': ['dist/cjs'],
  koffi: ['index.js', 'src/koffi'],
  [`@koromix/koffi-${platform}-${arch}`]: ['.'],
  '@mujoco/mujoco': ['mujoco.js', 'mujoco.wasm'],
  lerc: ['LercDecode.es.js', 'lerc-wasm.wasm'],
};

/** Gives the folders that it copied from, relative to the checkout. */
export async function carryPackages(out: string): Promise<string[]> {
  const folders: string[] = [];
  for (const [name, parts] of Object.entries(CARRIED_PACKAGES)) {
    const folder = `node_modules/${name}`;
    for (const part of ['package.json', ...parts]) {
      const from = join(ROOT, folder, part);
      // ONNX Runtime has no binary for some platforms, which can still plan by rules.
      if (existsSync(from)) await cp(from, join(out, folder, part), { recursive: true });
    }
    folders.push(folder);
  }
  return folders.filter((folder) => existsSync(join(ROOT, folder)));
}
