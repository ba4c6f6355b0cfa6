import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';

/** The page's files, by name. Nothing else is ever served, so no request can reach the disk. */
export type PageFiles = Map<string, Uint8Array>;

export interface PageResponse {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array;
}

const CONTENT_TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

const CONTENT_POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** The page that the build put beside this bundle. */
export async function readBuiltPage(): Promise<PageFiles> {
  const folder = new URL('page/', import.meta.url);
  const files: PageFiles = new Map();
  for (const name of await readdir(folder)) files.set(name, await readFile(new URL(name, folder)));
  return files;
}

export function pageResponse(files: PageFiles, requested: string): PageResponse {
  const name = requested || 'index.html';
  const body = files.get(name);
  if (!body) return { status: 404, headers: {}, body: new Uint8Array() };
  const headers = {
    'Content-Type': CONTENT_TYPES[extname(name)] ?? 'application/octet-stream',
    'Content-Security-Policy': CONTENT_POLICY,
    'X-Content-Type-Options': 'nosniff',
    'Referrer-Policy': 'no-referrer',
    'Cache-Control': 'no-store',
  };
  return { status: 200, headers, body };
}
