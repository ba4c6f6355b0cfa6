import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { RefusalError } from '#app/refusal.ts';
import { readText } from '#simulator/node/files.ts';
import { rasterToDem, type Affine } from './dem.ts';

/** Reads the world file beside an image (`.tfw`, `.tifw` or `.wld` for a `.tif`), if there is one. */
export async function readWorldFile(imagePath: string): Promise<Affine | undefined> {
  const extension = extname(imagePath).toLowerCase();
  const stem = imagePath.slice(0, imagePath.length - extension.length);
  const path = [`${extension.slice(0, 2)}${extension.slice(-1)}w`, `${extension}w`, '.wld']
    .flatMap((ending) => [stem + ending, stem + ending.toUpperCase()])
    .find((candidate) => existsSync(candidate));
  if (path === undefined) return undefined;

  const words = (await readText(path)).trim().split(/\s+/);
  // One number to a line and no grouping, so a comma can only be a decimal mark.
  const terms = words.map((word) => Number(word.replace(',', '.')));
  const faulty = words.find((_, index) => !Number.isFinite(terms[index]));
  if (faulty !== undefined || terms.length !== 6) {
    const found =
      faulty === undefined ? `it has ${terms.length}` : `${JSON.stringify(faulty.slice(0, 30))} is not one`;
    throw new RefusalError(
      'unsupported-dem',
      `${basename(path)} must hold six numbers as UTF-8 text, but ${found}.`,
    );
  }
  const [a, d, b, e, x, y] = terms;
  // A world file names the centre of the first cell.
  const centred: Affine = { corner: { x, y }, columnStep: { x: a, y: d }, rowStep: { x: b, y: e } };
  return { ...centred, corner: rasterToDem(centred, -0.5, -0.5) };
}
