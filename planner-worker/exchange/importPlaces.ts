import { requireEarth } from '#app/exchange/earth.ts';
import type { OutlineKind, Places } from '#app/exchange/places.ts';
import { hasDatumShift, type Reprojection } from '#app/geometry/crs.ts';
import { coordinateDecimals, demToMap, type DemPoint } from '#app/geometry/frames.ts';
import { suffixOf } from '#app/host/fileTypes.ts';
import { MAX_GOALS, MAX_ZONE_CORNERS, MAX_ZONES, type Goal, type Zone } from '#app/mission/mission.ts';
import { columnAt, rowAt } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { refusingAs } from '../dem/faults.ts';
import { refusePlaces, type Feature, type FeatureFile } from './read/features.ts';
import { cornersOf, joinRings } from './read/joinRings.ts';
import { Figures, isOfKind, nameOf } from './read/meanings.ts';
import { placeOnMap } from './read/placeOnMap.ts';
import { readGeoJson } from './read/readGeoJson.ts';
import { readGpx } from './read/readGpx.ts';
import { readKml } from './read/readKml.ts';
import { readPlaceTable } from './read/readPlaceTable.ts';
import { describeFeature, sortFeatures, type Outline, type SortedFeatures } from './read/sortFeatures.ts';

/** Distinct places that all lie this close together, in a DEM's units, are degrees that happen to fall on the map. */
const LEAST_SPREAD = 0.02;
/** What an export calls a goal that has no name. */
const STAND_IN_NAME = /^Goal \d+$/;

function readFeatures(path: string, terrain: Terrain): Promise<FeatureFile> {
  const suffix = suffixOf(path);
  if (['geojson', 'json'].includes(suffix)) return readGeoJson(path);
  if (['csv', 'tsv', 'txt'].includes(suffix)) return readPlaceTable(path, terrain);
  if (!['gpx', 'kml', 'kmz'].includes(suffix)) {
    const formats = 'GeoJSON, KML, KMZ, GPX or CSV';
    throw refusePlaces(
      path,
      `is not ${formats}, by its name. Save it as one of them, for example with ogr2ogr.`,
    );
  }
  requireEarth(terrain, suffix.toUpperCase());
  return suffix === 'gpx' ? readGpx(path) : readKml(path, suffix === 'kmz');
}

function boundsOf(points: DemPoint[]): { low: DemPoint; high: DemPoint } {
  const extreme = (pick: (a: number, b: number) => number): DemPoint =>
    points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
  return { low: extreme(Math.min), high: extreme(Math.max) };
}

/** Whether the box round a shape does. */
function meetsMap(terrain: Terrain, { rings: [ring] }: Feature): boolean {
  const [low, high] = Object.values(boundsOf(ring)).map((corner) => demToMap(terrain.frame, corner));
  const isAcross = columnAt(terrain, high.xM) >= 0 && columnAt(terrain, low.xM) < terrain.width;
  return isAcross && rowAt(terrain, high.yM) >= 0 && rowAt(terrain, low.yM) < terrain.height;
}

function placeFeatures(
  terrain: Terrain,
  sorted: SortedFeatures,
  toDem: Reprojection,
): SortedFeatures | undefined {
  const decimals = coordinateDecimals(terrain.frame) + 1;
  const place = <Shape extends Feature>(feature: Shape): Shape => ({
    ...feature,
    rings: feature.rings.map((ring) =>
      ring.map(toDem).map(({ x, y }) => ({ x: Number(x.toFixed(decimals)), y: Number(y.toFixed(decimals)) })),
    ),
  });
  const [points, outlines] = [sorted.points.map(place), sorted.outlines.map(place)];
  const isOnMap = [...points, ...outlines].some((feature) => meetsMap(terrain, feature));
  return isOnMap ? { ...sorted, points, outlines } : undefined;
}

function checkSpread(path: string, terrain: Terrain, { points, outlines }: SortedFeatures): void {
  const { low, high } = boundsOf([...points, ...outlines].flatMap(({ rings }) => rings[0]));
  const spread = Math.max(high.x - low.x, high.y - low.y);
  if (terrain.crs !== undefined || terrain.coordinateUnit === '°' || spread === 0 || spread > LEAST_SPREAD)
    return;
  const advice = "Its positions must be the DEM's own coordinates, since the DEM has no coordinate system";
  throw refusePlaces(path, `seems to hold longitude and latitude. ${advice}.`);
}

/** A goal that went missing would change the mission unseen, so one that is off the map refuses the file. */
function waypointsOf(
  path: string,
  terrain: Terrain,
  points: Feature[],
  figures: Figures,
): Pick<Places, 'start' | 'goals'> {
  const lost = points.filter((point) => !meetsMap(terrain, point));
  if (lost.length > 0) {
    const count = `${lost.length} of its ${points.length} points off this map`;
    throw refusePlaces(
      path,
      `has ${count}, beginning with ${describeFeature(lost[0])}. Correct or delete them.`,
    );
  }
  const isNamedStart = (point: Feature): boolean =>
    /^start$/i.test(nameOf(point)) && !isOfKind(point, 'goal');
  const start = points.find((point) => isOfKind(point, 'start')) ?? points.find(isNamedStart);
  const goals = points
    .filter((point) => point !== start)
    .map((point): Goal => ({
      ...point.rings[0][0],
      name: nameOf(point).replace(STAND_IN_NAME, ''),
      ...figures.stayOf(point),
    }));
  if (goals.length > MAX_GOALS)
    throw refusePlaces(
      path,
      `has ${goals.length} goals, and a mission takes ${MAX_GOALS}. Keep only those that the robot must visit.`,
    );
  return { start: start && { ...start.rings[0][0], headingDeg: figures.stayOf(start).headingDeg }, goals };
}

function zoneOf(path: string, outline: Outline, figures: Figures): Zone {
  const [corners, ...holes] = outline.rings.map(cornersOf);
  const zone = `the ${outline.kind} zone in ${describeFeature(outline)}`;
  if (corners.length < 3)
    throw refusePlaces(
      path,
      `gives ${zone} fewer than three corners. Corners that are listed one by one must share a name.`,
    );
  const rings = [corners, ...holes.filter((hole) => hole.length >= 3)];
  // Each hole adds the two ends of its seam.
  if (rings.reduce((count, ring) => count + ring.length + 2, -2) > MAX_ZONE_CORNERS)
    throw refusePlaces(path, `gives ${zone} over ${MAX_ZONE_CORNERS} corners. Simplify it.`);
  const area = { name: nameOf(outline), polygon: joinRings(rings) };
  const { kind } = outline;
  return kind === 'slow' ? { kind, ...area, speedMps: figures.speedMpsOf(outline) } : { kind, ...area };
}

async function readPlaces(terrain: Terrain, path: string, outlineKind?: OutlineKind): Promise<Places> {
  const file = await readFeatures(path, terrain);
  const sorted = sortFeatures(file, outlineKind);
  const all = [...sorted.points, ...sorted.outlines];
  const notes = [...(file.notes ?? []), ...sorted.notes];
  if (all.length === 0) throw refusePlaces(path, ['holds no goals or zones.', ...notes].join(' '));
  const garbled = all.find((feature) => nameOf(feature).includes('\uFFFD'));
  if (garbled)
    throw refusePlaces(path, `is not in UTF-8, which garbles ${describeFeature(garbled)}. Save it as UTF-8.`);

  const { points, outlines } = placeOnMap(terrain, file, 'goal or zone', (toDem) =>
    placeFeatures(terrain, sorted, toDem),
  );
  checkSpread(path, terrain, sorted);
  // A keep-in zone closes all that lies outside it, and so counts wherever it is.
  const near = outlines.filter((outline) => outline.kind === 'keep-in' || meetsMap(terrain, outline));
  if (near.length < outlines.length)
    notes.push(`Zones that lie off this map were left out: ${outlines.length - near.length}.`);
  if (near.length > MAX_ZONES)
    throw refusePlaces(path, `has ${near.length} zones on this map, and a mission takes ${MAX_ZONES}.`);

  const figures = new Figures(path);
  const places = {
    ...waypointsOf(path, terrain, points, figures),
    zones: near.map((outline) => zoneOf(path, outline, figures)),
    notes,
  };
  figures.check();
  if (
    points.some(({ properties }) =>
      Object.keys(properties).some((key) => /^heading\W*(deg\w*\W*)?$/i.test(key)),
    )
  )
    notes.push('Headings count counter-clockwise from east. Name them "bearing" if they are a compass’s.');
  const isShifted =
    file.positions !== 'dem' && Math.abs(all[0].rings[0][0].y) <= 90 && hasDatumShift(terrain.crs);
  if (isShifted)
    notes.push('The shift from WGS 84 to the DEM’s datum can be metres out, so check them on the map.');
  return places;
}

/** The start, goals and zones that a file holds. `outlineKind` is for the outlines that name no kind of their own. */
export function importPlaces(terrain: Terrain, path: string, outlineKind?: OutlineKind): Promise<Places> {
  return refusingAs('invalid-places', () => readPlaces(terrain, path, outlineKind));
}
