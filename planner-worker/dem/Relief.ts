import { mapToDem, type MapFrame } from '#app/geometry/frames.ts';
import {
  columnXM,
  createHeightGrid,
  PLANNING_CELL_M,
  rowYM,
  type GridShape,
  type HeightGrid,
} from '#app/terrain/heightGrid.ts';
import { isResolved, type Terrain } from '#app/terrain/terrain.ts';
import { cellSizeM, demBounds, demToRaster, elevationRange, type CellWindow, type Dem } from './dem.ts';
import { holdsNoHeights } from './faults.ts';
import { mapShapes } from './mapShapes.ts';
import { sampleFine, sampleSmooth } from './sampleRaster.ts';
import { SourceCells } from './SourceCells.ts';
import { summariseSource } from './summariseSource.ts';

/** Below this, whole source cells could fall between the samples of the planning grid. */
const FINE_CELL_M = 0.95 * PLANNING_CELL_M;
/** With source cells under this share of its own, an overview averages them, and so can hide what they show. */
const HIDING_SHARE = 0.7;
/** The cubic reads this many source cells each way. */
const CURVE_REACH_CELLS = 2;

/** The ground of a map that is too large for one planning grid. */
export interface Relief {
  overview: Terrain;
  /** The whole map in planning cells, which is never allocated. */
  fine: GridShape;
  /** Where the source is finer than the overview: the sharpest bend that each of its cells hides. */
  hiddenBendsM?: Float32Array;
  /** The heights on any cells of the map frame. A window says where it lies by its first column and row. */
  cut: (shape: GridShape) => Promise<HeightGrid>;
}

const reliefs = new WeakMap<Terrain, Relief>();

/** Nothing, for a terrain that is on the planning grid already. */
export function reliefOf(terrain: Terrain): Relief | undefined {
  return reliefs.get(terrain);
}

function sourceUnder(dem: Dem, frame: MapFrame, shape: GridShape): CellWindow {
  const corners = [-1, shape.width].flatMap((column) =>
    [-1, shape.height].map((row) =>
      demToRaster(dem.affine, mapToDem(frame, { xM: columnXM(shape, column), yM: rowYM(shape, row) })),
    ),
  );
  const [[column, width], [row, height]] = (['column', 'row'] as const).map((axis) => {
    const first = Math.floor(Math.min(...corners.map((corner) => corner[axis]))) - CURVE_REACH_CELLS;
    return [first, Math.ceil(Math.max(...corners.map((corner) => corner[axis]))) + CURVE_REACH_CELLS - first];
  });
  return { column, row, width, height };
}

async function resample(
  dem: Dem,
  source: SourceCells,
  frame: MapFrame,
  shape: GridShape,
): Promise<HeightGrid> {
  const piece = await source.read(sourceUnder(dem, frame, shape));
  const size = cellSizeM(dem);
  const isFine = shape.cellM === PLANNING_CELL_M && Math.min(size.x, size.y) < FINE_CELL_M;
  // A turned source needs a wider reach for the planning cells to cover it between them.
  const reachM = PLANNING_CELL_M * (dem.affine.columnStep.y === 0 ? 0.501 : Math.SQRT1_2);
  const reach = { x: reachM / size.x, y: reachM / size.y };
  return createHeightGrid(shape, (xM, yM) => {
    const { column, row } = demToRaster(dem.affine, mapToDem(frame, { xM, yM }));
    const x = column - piece.column;
    const y = row - piece.row;
    return (isFine ? sampleFine(piece, x, y, reach) : sampleSmooth(piece, x, y)) - frame.datumM;
  });
}

/** Puts a DEM in the map frame: north up, true ground metres, with NoData kept unknown. */
export async function terrainOf(dem: Dem, mostPlanningCells?: number): Promise<Terrain> {
  const { fine, overview: shape } = mapShapes(dem, mostPlanningCells);
  const source = await SourceCells.open(dem);
  const size = cellSizeM(dem);
  const sourceCellM = Math.max(size.x, size.y);
  const level: MapFrame = { origin: demBounds(dem).min, metresPerUnit: dem.metresPerUnit, datumM: 0 };
  const isAveraged = shape !== fine && sourceCellM < HIDING_SHARE * shape.cellM;
  const summary = isAveraged ? await summariseSource(dem, source, level, shape) : undefined;
  const lowestM = elevationRange(
    summary?.meansM ?? (await source.read(sourceUnder(dem, level, shape))).elevationsM,
  ).min;
  if (!Number.isFinite(lowestM)) throw holdsNoHeights(dem.name);

  const frame = { ...level, datumM: Math.floor(lowestM) };
  const cut: Relief['cut'] = (window) => resample(dem, source, frame, window);
  const grid = summary
    ? { ...shape, heightsM: new Float32Array(summary.meansM.map((meanM) => meanM - frame.datumM)) }
    : await cut(shape);
  // A rock lower than a terrace is lost in the rounding, however fine the cells are.
  const isUnresolved = !isResolved(sourceCellM) || source.terraceM !== undefined;
  const unresolved = new Uint8Array(grid.heightsM.length).fill(Number(isUnresolved));
  const { name, crs, coordinateUnit, body, assumptions } = dem;
  const overview = { ...grid, name, frame, crs, coordinateUnit, body, assumptions, sourceCellM, unresolved };
  if (shape !== fine) reliefs.set(overview, { overview, fine, hiddenBendsM: summary?.bendsM, cut });
  return overview;
}
