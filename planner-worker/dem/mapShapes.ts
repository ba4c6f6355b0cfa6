import { toDeg, toRad } from '#app/geometry/angles.ts';
import { RefusalError } from '#app/refusal.ts';
import { PLANNING_CELL_M, type GridShape } from '#app/terrain/heightGrid.ts';
import { demBounds, type DemPlace } from './dem.ts';
import { CROP_ADVICE } from './faults.ts';

/** The most that is planned on as one grid: a hectare, and a tenth more so that a nominal 100 m square always fits. */
export const MOST_PLANNING_CELLS = 1_100_000;
/** A larger map has an overview with cells of whole metres, so that it takes the same time and memory at any size. */
const OVERVIEW = { mostCells: 1_300_000, mostCellM: 8, leastSideCells: 3 };
/** The map frame scales each axis and cannot shear. This much makes a diagonal wrong by under 1%. */
const MOST_SKEW_RAD = toRad(1);

export interface MapShapes {
  /** The whole map in planning cells. */
  fine: GridShape;
  /** The grid that is held in memory: `fine` itself, if that is small enough. */
  overview: GridShape;
}

/** The grids of a DEM, from its header alone, so that a refusal is quick. */
export function mapShapes(dem: DemPlace, mostPlanningCells = MOST_PLANNING_CELLS): MapShapes {
  if (dem.skewRad > MOST_SKEW_RAD) {
    throw new RefusalError(
      'unsupported-dem',
      `The projection of ${dem.name} shears the ground by ${toDeg(dem.skewRad).toFixed(1)}° here, so lengths ` +
        `would be wrong. Warp it to a conformal one, such as UTM or stereographic, for example with gdalwarp.`,
    );
  }
  const { min, max } = demBounds(dem);
  const eastM = (max.x - min.x) * dem.metresPerUnit.x;
  const northM = (max.y - min.y) * dem.metresPerUnit.y;
  const shapeAt = (cellM: number, least: number): GridShape => ({
    width: Math.max(least, Math.round(eastM / cellM)),
    height: Math.max(least, Math.round(northM / cellM)),
    cellM,
  });
  const fine = shapeAt(PLANNING_CELL_M, 1);
  if (fine.width * fine.height <= mostPlanningCells) return { fine, overview: fine };
  for (let cellM = 1; cellM <= OVERVIEW.mostCellM; cellM++) {
    const overview = shapeAt(cellM, OVERVIEW.leastSideCells);
    if (overview.width * overview.height <= OVERVIEW.mostCells) return { fine, overview };
  }
  const mostKm2 = Math.floor((OVERVIEW.mostCells * OVERVIEW.mostCellM ** 2) / 1e6);
  throw new RefusalError(
    'map-too-large',
    `${dem.name} covers ${(eastM / 1000).toFixed(1)} x ${(northM / 1000).toFixed(1)} km, and Footfall plans on up to ` +
      `${mostKm2} km² (such as 9 x 9 km). ${CROP_ADVICE}.`,
  );
}
