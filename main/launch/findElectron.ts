import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { ROOT } from './bundlePage.ts';

const run = promisify(execFile);
const DOWNLOAD_LIMIT_MS = 180_000;

/** Chromium refuses to run as root with its sandbox. Nobody else goes without it. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY) || Boolean(process.env.WAYLAND_DISPLAY);
}

/** The path of Electron's runtime, or undefined where it cannot be had. */
export async function findElectron(): Promise<string | undefined> {
  const options = { cwd: ROOT, timeout: DOWNLOAD_LIMIT_MS };
  try {
    // The package downloads its runtime on first use, and fails noisily. A process of its own keeps that quiet.
    if (!process.env.ELECTRON_OVERRIDE_DIST_PATH)
      await run(process.execPath, ['node_modules/electron/install.js'], options);
    const path = createRequire(import.meta.url)('electron') as string;
    return existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}
