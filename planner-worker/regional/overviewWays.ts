import { nearestHeading } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { Plan } from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, isAdmitted } from '#app/planner/risk.ts';
import { cellCentre, columnXM, rowYM, cellAt, type GridShape } from '#app/terrain/heightGrid.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { HALF_TURN } from '../fields/reversed.ts';
import { ALL_HEADINGS } from '../ground/legalMoves.ts';
import { windowAround } from '../ground/window.ts';
import type { Scene } from '../planning/scene.ts';
import { nearestCell } from './Windows.ts';

const opened = new WeakMap<Plan['route'], Scene['network']>();

/** The nearest cell of the overview that has any edge. A robot may stand on its rim, or on a ledge that it misses. */
export function openCellNear(grid: GridShape, edges: Uint8Array, point: MapPoint): number {
  const own = nearestCell(grid, point);
  if (edges[own] !== 0) return own;
  const awayM = (cell: number): number => distanceM(point, cellCentre(grid, cell));
  const open = windowAround(grid, point, 2.5 * grid.cellM).cells.filter((cell) => edges[cell] !== 0);
  return open.sort((one, other) => awayM(one) - awayM(other)).at(0) ?? own;
}

/** Where a waypoint is for the scene's own fields. Only an overview moves it. */
export function onField<Point extends MapPoint>({ region, terrain, network }: Scene, point: Point): Point {
  if (!region || cellAt(terrain, point.xM, point.yM) < 0) return point;
  return { ...point, ...cellCentre(terrain, openCellNear(terrain, network.admission.high, point)) };
}

function openAlong({ terrain, network }: Scene, route: Plan['route']): Scene['network'] {
  const { low, contact, high } = network.admission;
  const admission = { low: low.slice(), contact: contact.slice(), high: high.slice() };
  const turnable = network.turnable.slice();
  const innerCell = ({ xM, yM }: MapPoint): number =>
    cellAt(
      terrain,
      clamp(xM, columnXM(terrain, 1), columnXM(terrain, terrain.width - 2)),
      clamp(yM, rowYM(terrain, 1), rowYM(terrain, terrain.height - 2)),
    );
  route.slice(1).forEach((point, index) => {
    const [from, to] = [innerCell(route[index]), innerCell(point)];
    const [start, end] = [cellCentre(terrain, from), cellCentre(terrain, to)];
    if (from === to || distanceM(start, end) > 1.5 * terrain.cellM) return;
    const heading = nearestHeading(bearingRad(start, end));
    turnable[from] = turnable[to] = ALL_HEADINGS;
    for (const level of ADMISSION_LEVELS.filter((each) => isAdmitted(point.riskClass, each))) {
      admission[level][from] |= 1 << heading;
      admission[level][to] |= 1 << (heading ^ HALF_TURN);
    }
  });
  return { ...network, admission, turnable };
}

/**
 * The scene for the frontier and the battery. An overview closes every cell that hides an obstacle, so it is given
 * the passes that the mission's route has proved.
 */
export async function withProvedPasses(
  scene: Scene,
  plan: () => Promise<Pick<Plan, 'route'>>,
): Promise<Scene> {
  if (!scene.region?.hasDoubts) return scene;
  const { route } = await plan();
  const network = opened.get(route) ?? openAlong(scene, route);
  opened.set(route, network);
  return { ...scene, network };
}
