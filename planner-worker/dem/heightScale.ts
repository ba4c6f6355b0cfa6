import { bodyRadiusM } from '#app/geometry/crs.ts';
import type { DemFile } from '#app/mission/mission.ts';
import { ASSUMPTIONS } from '#app/planner/demPreview.ts';
import { elevationRange } from './dem.ts';
import { damaged, quoted } from './faults.ts';
import type { Question } from './placeDem.ts';
import type { Crs, HeightCoding, RasterHeader } from './storedRaster.ts';
import { isFoot, metresPerNamedUnit } from './units.ts';

/** Values that files use for NoData without declaring it. */
const COMMON_FILLS = [-999, -9999, -32767, -32768, -99999, -999999, 9999, 32767, 65535];
const LARGEST_STORED = 1e8;
/** No ground on Earth, the Moon or Mars lies outside this. */
const POSSIBLE_M = { min: -9500, max: 22000 };
/** Real ground at a fill's value has other ground within this share of it. */
const NEAR_FILL = 0.01;
/** An offset within this share of the body's radius is its reference sphere. */
const NEAR_RADIUS = 0.02;

export interface HeightScale {
  metresPerStored: number;
  offsetM: number;
  assumption?: string;
}

function isLaidOutInFeet({ definition = '', metresPerLocalUnit }: Crs): boolean {
  return isFoot(metresPerLocalUnit) || /\b0\.304[78]|units[=\s]+(us-ft|ft|feet)/i.test(definition);
}

function questionOf({ coding, crs }: RasterHeader, unitM: number | undefined): string | undefined {
  if (coding.bareLevels && coding.scale === undefined)
    return `holds ${coding.bareLevels} and gives no height scale`;
  if (unitM !== undefined) return undefined;
  if (coding.unitName) return `gives its values in ${quoted(coding.unitName)}, which is no known length`;
  if (!isLaidOutInFeet(crs)) return undefined;
  return 'is laid out in feet, but does not say whether its heights are feet (0.3048) or metres (1)';
}

/** How stored values become metres. The user's figures replace the file's; where both are silent and it matters, ask. */
export function scaleHeights(file: DemFile, raster: RasterHeader): HeightScale | Question {
  const { crs, coding } = raster;
  const { scale = 1, offset = 0, unitName = '' } = coding;
  const declaredUnitM = crs.metresPerHeightUnit ?? metresPerNamedUnit(unitName);
  const question = file.zScale === undefined && questionOf(raster, declaredUnitM);
  if (question) return { question };

  const unitM = declaredUnitM ?? 1;
  // Laser altimetry is stored as a distance from the body's centre, and its heights count from the sphere.
  const radiusM = (offset !== 0 && crs.definition ? bodyRadiusM(crs.definition) : undefined) ?? NaN;
  const isRadius = Math.abs((offset * unitM) / radiusM - 1) < NEAR_RADIUS;
  const metresPerStored = file.zScale ?? scale * unitM;
  const offsetM = file.zOffsetM ?? offset * unitM - (isRadius ? radiusM : 0);
  if (metresPerStored === 0 || !Number.isFinite(metresPerStored + offsetM))
    throw damaged(file.path, `it gives a height scale of ${scale} and an offset of ${offset}`);
  const isAssumed = file.zScale === undefined && declaredUnitM === undefined;
  return { metresPerStored, offsetM, assumption: isAssumed ? ASSUMPTIONS.zScale : undefined };
}

function undeclaredFills(stored: Float64Array, { metresPerStored, offsetM }: HeightScale): number[] {
  const { min, max } = elevationRange(stored);
  const present = COMMON_FILLS.filter((fill) => fill >= min && fill <= max && stored.includes(fill));
  return present.filter((fill) => {
    const elevationM = fill * metresPerStored + offsetM;
    const reach = NEAR_FILL * Math.abs(fill);
    const isNear = (value: number): boolean => Math.abs(value - fill) <= reach && !present.includes(value);
    return elevationM < POSSIBLE_M.min || elevationM > POSSIBLE_M.max || !stored.some(isNear);
  });
}

/** Turns stored values into metres in place, and NoData into NaN, whether the file declares it or not. */
export function toElevationsM(stored: Float64Array, coding: HeightCoding, scale: HeightScale): Float64Array {
  const { noData = NaN, bareLevels } = coding;
  const { metresPerStored, offsetM } = scale;
  // White is a height map's highest ground. A header spells NoData in more digits than a float32 holds.
  const undeclared = undeclaredFills(stored, scale).filter((fill) => fill < 0 || !bareLevels);
  for (const fill of [noData, Math.fround(noData), ...undeclared].filter(Number.isFinite)) {
    for (let cell = 0; cell < stored.length; cell++) if (stored[cell] === fill) stored[cell] = NaN;
  }
  for (let cell = 0; cell < stored.length; cell++) {
    const value = stored[cell];
    stored[cell] = Math.abs(value) > LARGEST_STORED ? NaN : value * metresPerStored + offsetM;
  }
  return stored;
}
