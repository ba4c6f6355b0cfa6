import { LONGITUDE_LATITUDE, reprojection, type Reprojection } from '#app/geometry/crs.ts';
import type { SurfaceFile } from '#app/mission/surfaceLayers.ts';
import type { SurfaceClass } from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { quoted } from '../dem/faults.ts';
import { epsgDefinition } from '../dem/readers/tiffCrs.ts';
import { paintInside, sidesOf, type Side } from '../ground/polygons.ts';
import { readGeoJson, type Area } from './geoJson.ts';
import { askForClass, classesOfLabels, classOfLabel, plainLabel, refuseSurfaces } from './labels.ts';
import { classPainter, emptyOverlay, type Overlay } from './layering.ts';

/** Where people put a polygon's class, the likeliest first. */
const CLASS_PROPERTIES = ['surface', 'class', 'terrain', 'landcover', 'type', 'label', 'name', 'dn'];
const UNCHANGED: Reprojection = (point) => point;

interface PlacedArea extends Area {
  sides: Side[];
}

/** The areas that cover a cell of the map. */
function placeAreas(terrain: Terrain, areas: Area[], toDem: Reprojection): PlacedArea[] {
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

function declaredReading(path: string, demCrs: string, crsName: string): Reprojection {
  const code = Number(/EPSG.*?(\d+)$/i.exec(crsName)?.[1]);
  const definition = /CRS:?84$/i.test(crsName) ? LONGITUDE_LATITUDE : epsgDefinition(code);
  const reading = definition && reprojection(definition, demCrs);
  if (reading) return reading;
  throw refuseSurfaces(
    path,
    `has the coordinate system ${quoted(crsName)}, which Footfall does not know. Save it in longitude and latitude.`,
  );
}

/** Longitude and latitude, as the standard asks, or else the DEM's own coordinates, as many files have them. */
function placeOnMap(terrain: Terrain, path: string, areas: Area[], crsName?: string): PlacedArea[] {
  const { crs } = terrain;
  const standard = crs === undefined ? undefined : reprojection(LONGITUDE_LATITUDE, crs);
  const declared = crs && crsName ? declaredReading(path, crs, crsName) : standard;
  for (const reading of declared ? [declared, UNCHANGED] : [UNCHANGED]) {
    const placed = placeAreas(terrain, areas, reading);
    if (placed.length > 0) return placed;
  }
  const swapped = standard && placeAreas(terrain, areas, ({ x, y }) => standard({ x: y, y: x }));
  if (swapped?.length)
    throw refuseSurfaces(path, 'gives latitude before longitude. GeoJSON has longitude first: swap them.');
  const expected = crs
    ? "the DEM's coordinates, or longitude and latitude"
    : "the DEM's own coordinates, since the DEM has no coordinate system";
  throw refuseSurfaces(path, `has no polygon on this map. Its positions must be ${expected}.`);
}

function labelOf({ properties }: Area, key: string): string | undefined {
  const value = Object.entries(properties).find(([name]) => plainLabel(name) === key)?.[1];
  return typeof value === 'string' || typeof value === 'number'
    ? plainLabel(String(value)) || undefined
    : undefined;
}

function classesOfAreas(file: SurfaceFile, areas: Area[]): SurfaceClass[] {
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
      throw refuseSurfaces(path, `gives feature ${area.number} no "${key}". Give it a class, or delete it.`);
    return label;
  });
  const classes = classesOfLabels(file, new Set(labels));
  return labels.flatMap((label) => classes.get(label) ?? []);
}

/** GeoJSON polygons, each of one class. A later one covers an earlier one. */
export async function polygonOverlay(terrain: Terrain, file: SurfaceFile): Promise<Overlay> {
  const { areas, crsName } = await readGeoJson(file.path);
  const placed = placeOnMap(terrain, file.path, areas, crsName);
  const overlay = emptyOverlay(terrain);
  classesOfAreas(file, placed).forEach((surface, index) => {
    paintInside(placed[index].sides, terrain.height, classPainter(terrain, overlay, surface), 'even-odd');
  });
  return overlay;
}
