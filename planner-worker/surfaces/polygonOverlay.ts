import type { Reprojection } from '#app/geometry/crs.ts';
import type { SurfaceFile } from '#app/mission/surfaceLayers.ts';
import type { SurfaceClass } from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { refusingAs } from '../dem/faults.ts';
import type { Feature } from '../exchange/read/features.ts';
import { placeOnMap } from '../exchange/read/placeOnMap.ts';
import { readGeoJson } from '../exchange/read/readGeoJson.ts';
import { paintInside, sidesOf, type Side } from '../ground/polygons.ts';
import { askForClass, classesOfLabels, classOfLabel, plainLabel, refuseSurfaces } from './labels.ts';
import { classPainter, emptyOverlay, type Overlay } from './layering.ts';

/** Where people put a polygon's class, the likeliest first. */
const CLASS_PROPERTIES = ['surface', 'class', 'terrain', 'landcover', 'type', 'label', 'name', 'dn'];

interface PlacedArea extends Feature {
  sides: Side[];
}

/** The areas that cover a cell of the map. */
function placeAreas(terrain: Terrain, areas: Feature[], toDem: Reprojection): PlacedArea[] {
  const { frame, width, height } = terrain;
  return areas.flatMap((area) => {
    const sides = area.rings.flatMap((ring) => sidesOf(ring.map(toDem), frame, terrain));
    if (!sides.every(({ fromX, fromY }) => Number.isFinite(fromX + fromY))) return [];
    let coveredRuns = 0;
    paintInside(
      sides,
      height,
      (_row, from, to) => (coveredRuns += Number(Math.max(0, from) < Math.min(width, to))),
      'even-odd',
    );
    return coveredRuns > 0 ? [{ ...area, sides }] : [];
  });
}

async function readAreas(terrain: Terrain, path: string): Promise<PlacedArea[]> {
  const file = await readGeoJson(path);
  const areas = file.features.filter(({ shape }) => shape === 'area');
  if (areas.length === 0)
    throw refuseSurfaces(path, 'holds no polygons. Lines and points cover no ground: buffer them first.');
  return placeOnMap(terrain, file, 'polygon', (toDem) => {
    const placed = placeAreas(terrain, areas, toDem);
    return placed.length > 0 ? placed : undefined;
  });
}

function labelOf({ properties }: Feature, key: string): string | undefined {
  const value = Object.entries(properties).find(([name]) => plainLabel(name) === key)?.[1];
  return typeof value === 'string' || typeof value === 'number'
    ? plainLabel(String(value)) || undefined
    : undefined;
}

function classesOfAreas(file: SurfaceFile, areas: Feature[]): SurfaceClass[] {
  const { path, surface } = file;
  if (surface) return areas.map(() => surface);
  const keys = CLASS_PROPERTIES.filter((key) => areas.some((area) => labelOf(area, key)));
  const isUnderstood = (key: string): boolean =>
    areas.every((area) => classOfLabel(file, labelOf(area, key) ?? ''));
  // A "surface" is meant as one. Of the vaguer properties, the one that holds classes is.
  const key = keys.includes('surface') ? 'surface' : (keys.find(isUnderstood) ?? keys.at(0));
  if (key === undefined) throw askForClass(path, 'gives its polygons no "surface" property');
  const labels = areas.map((area) => {
    const label = labelOf(area, key);
    if (label === undefined)
      throw refuseSurfaces(path, `gives ${area.where} no "${key}". Give it a class, or delete it.`);
    return label;
  });
  const classes = classesOfLabels(file, new Set(labels));
  return labels.flatMap((label) => classes.get(label) ?? []);
}

/** GeoJSON polygons, each of one class. A later one covers an earlier one. */
export async function polygonOverlay(terrain: Terrain, file: SurfaceFile): Promise<Overlay> {
  const placed = await refusingAs('invalid-surfaces', () => readAreas(terrain, file.path));
  const overlay = emptyOverlay(terrain);
  classesOfAreas(file, placed).forEach((surface, index) => {
    paintInside(placed[index].sides, terrain.height, classPainter(terrain, overlay, surface), 'even-odd');
  });
  return overlay;
}
