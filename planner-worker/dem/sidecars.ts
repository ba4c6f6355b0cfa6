import { extname } from 'node:path';
import { fromCentre, type Affine } from './dem.ts';
import { findSidecar, readWholeText } from './demFiles.ts';
import { quoted, unsupported } from './faults.ts';
import type { Crs, HeightCoding, RasterHeader } from './storedRaster.ts';

function sixNumbers(path: string, words: string[]): number[] {
  // There is no grouping here, so a comma can only be a decimal mark.
  const terms = words.map((word) => Number(word.replace(',', '.')));
  const faulty = words.find((_, index) => !Number.isFinite(terms[index]));
  if (faulty === undefined && terms.length === 6) return terms;
  const found = faulty === undefined ? `it has ${terms.length}` : `${quoted(faulty)} is not one`;
  throw unsupported(path, `must hold six numbers as UTF-8 text, but ${found}.`);
}

/** `.tfw`, `.tifw` or `.wld` for a `.tif`, and so on. */
async function readWorldFile(imagePath: string): Promise<Affine | undefined> {
  const extension = extname(imagePath);
  const endings = [`${extension.slice(0, 2)}${extension.slice(-1)}w`, `${extension}w`, '.wld'];
  const path = await findSidecar(imagePath, endings);
  if (path === undefined) return undefined;
  const [a, d, b, e, x, y] = sixNumbers(path, (await readWholeText(path)).trim().split(/\s+/));
  return fromCentre({ corner: { x, y }, columnStep: { x: a, y: d }, rowStep: { x: b, y: e } });
}

/** The first unit after a keyword, in metres. */
function wktUnitM(wkt: string, keyword: RegExp): number | undefined {
  const at = wkt.search(keyword);
  const factor = at < 0 ? undefined : /UNIT\["[^"]{0,80}",\s*([\d.]+)/.exec(wkt.slice(at))?.[1];
  return factor === undefined ? undefined : Number(factor);
}

function crsOfText(text: string): Crs {
  const metresPerHeightUnit = wktUnitM(text, /VERT_?CR?S\[/);
  const local = /^(LOCAL_CS|ENGCRS)\[/;
  if (local.test(text)) return { metresPerLocalUnit: wktUnitM(text, local), metresPerHeightUnit };
  return { definition: text, metresPerHeightUnit };
}

async function readPrj(demPath: string): Promise<Crs | undefined> {
  const path = await findSidecar(demPath, ['.prj']);
  return path === undefined ? undefined : crsOfText((await readWholeText(path)).trim());
}

/** GDAL and QGIS keep in an `.aux.xml` what a format cannot hold, and what was edited later. */
async function readAuxiliary(demPath: string): Promise<{ affine?: Affine; crs?: Crs; coding: HeightCoding }> {
  const path = await findSidecar(demPath, [`${extname(demPath)}.aux.xml`]);
  if (path === undefined) return { coding: {} };
  const xml = await readWholeText(path);
  const element = (name: string): string | undefined =>
    new RegExp(`<${name}(?: [^<>]*)?>([^<]+)<`).exec(xml)?.[1].trim().replaceAll('&quot;', '"');

  const coding: HeightCoding = {};
  for (const [key, name] of [
    ['scale', 'Scale'],
    ['offset', 'Offset'],
    ['noData', 'NoDataValue'],
  ] as const) {
    if (element(name)) coding[key] = Number(element(name));
  }
  if (element('UnitType')) coding.unitName = element('UnitType');
  const [wkt, transform] = [element('SRS'), element('GeoTransform')];
  const crs = wkt ? crsOfText(wkt) : undefined;
  if (!transform) return { crs, coding };
  const [x, a, b, y, d, e] = sixNumbers(path, transform.split(','));
  return { crs, coding, affine: { corner: { x, y }, columnStep: { x: a, y: d }, rowStep: { x: b, y: e } } };
}

/** Adds what the files beside a DEM say. As in GDAL, an `.aux.xml` comes first, then the DEM, then the rest. */
export async function withSidecars<Raster extends RasterHeader>(
  path: string,
  raster: Raster,
): Promise<Raster> {
  const auxiliary = await readAuxiliary(path);
  const crs = auxiliary.crs ?? (raster.crs.definition === undefined ? await readPrj(path) : undefined);
  return {
    ...raster,
    affine: auxiliary.affine ?? raster.affine ?? (await readWorldFile(path)),
    crs: crs
      ? { ...crs, metresPerHeightUnit: crs.metresPerHeightUnit ?? raster.crs.metresPerHeightUnit }
      : raster.crs,
    coding: { ...raster.coding, ...auxiliary.coding },
  };
}
