import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { BatterySettings } from '#app/mission/battery.ts';
import { MAX_LAMBDA } from '#app/mission/mission.ts';
import { waysHomeJ } from '#app/planner/endurance.ts';
import type { Plan, RoutePoint } from '#app/planner/plan.ts';
import { cellAt, cellCentre } from '#app/terrain/heightGrid.ts';
import type { Admission } from '../fields/admission.ts';
import { remainingOf } from '../fields/pricing.ts';
import { reversed } from '../fields/reversed.ts';
import { solveField } from '../fields/solveField.ts';
import { levelGraph, type FieldTuning, type Network } from '../fields/tieredFields.ts';
import { bestState } from '../fields/tracePath.ts';
import { ALL_HEADINGS } from '../ground/legalMoves.ts';
import { windowAround } from '../ground/window.ts';
import type { Scene } from '../planning/scene.ts';
import { Stage, type Job } from '../planning/Stage.ts';
import { withProvedPasses } from '../regional/overviewWays.ts';

/** The route of least energy that takes no avoidable high risk. It does not depend on a mission's own λ. */
export const THRIFTIEST: FieldTuning = { lambda: MAX_LAMBDA, base: 'time', highRiskRule: 'fewest-metres' };

/** A start may lie too near closed ground for the field. Home is then the nearest place with room, within this. */
const HOME_REACH_M = 1;

/** They live as long as the network that they were solved on. */
const stages = new WeakMap<Admission, Stage<Float32Array>>();

function homeCell({ terrain, network }: Scene, home: MapPoint): number {
  const awayM = (cell: number): number => distanceM(home, cellCentre(terrain, cell));
  const roomy = windowAround(terrain, home, Math.max(HOME_REACH_M, 2 * terrain.cellM)).cells.filter(
    (cell) => network.turnable[cell] === ALL_HEADINGS,
  );
  return roomy.sort((one, other) => awayM(one) - awayM(other)).at(0) ?? cellAt(terrain, home.xM, home.yM);
}

function leastEnergyJ(network: Network, { tuning }: Scene, cell: number): Float32Array {
  const energyJ = new Float32Array(network.turnable.length);
  if (cell < 0) return energyJ.fill(Infinity);
  const graph = levelGraph(network, tuning.maxAdmission, THRIFTIEST);
  const solved = { graph, field: solveField(graph, cell) };
  const { pricing } = graph;
  return energyJ.map(
    (_, at) => remainingOf(pricing, solved.field[bestState(solved, at)]).costS / pricing.perJoule,
  );
}

function energyField(job: Job, scene: Scene, home: MapPoint, way: 'out' | 'back'): Promise<Float32Array> {
  const { network, tuning } = scene;
  const stage = stages.get(network.admission) ?? new Stage('return', 'Solving the way home');
  stages.set(network.admission, stage);
  const cell = homeCell(scene, home);
  const solve = (): Float32Array => leastEnergyJ(way === 'out' ? reversed(network) : network, scene, cell);
  return stage.get(job, [way, cell, tuning.maxAdmission].join(), solve, 2);
}

/** For each cell, the least energy that takes the robot home. Infinity where no admitted way does. */
export function returnEnergyJ(job: Job, scene: Scene, home: MapPoint): Promise<Float32Array> {
  return energyField(job, scene, home, 'back');
}

/** The same for each point of a route, which by default begins at home. A one-way mission needs none, and nothing is solved for it. */
export async function routeWaysHomeJ(
  job: Job,
  scene: Scene,
  { isOneWay }: BatterySettings,
  route: RoutePoint[],
  { home, proof }: { home: MapPoint; proof: Pick<Plan, 'route'> } = { home: route[0], proof: { route } },
): Promise<number[] | undefined> {
  if (isOneWay) return undefined;
  const proved = await withProvedPasses(scene, () => Promise.resolve(proof));
  return waysHomeJ(route, scene.terrain, await returnEnergyJ(job, proved, home));
}

/** For each cell, the least energy of going there from home and coming back. */
export async function roundTripJ(job: Job, scene: Scene, home: MapPoint): Promise<Float32Array> {
  const backJ = await returnEnergyJ(job, scene, home);
  return (await energyField(job, scene, home, 'out')).map((outJ, cell) => outJ + backJ[cell]);
}
