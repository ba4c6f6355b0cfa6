import { HEADING_COUNT, HEADING_STEP_RAD, toRad } from '#app/geometry/angles.ts';
import {
  coordinateDecimals,
  demToMap,
  distanceM,
  mapToDem,
  type DemPoint,
  type MapPoint,
  type Pose,
} from '#app/geometry/frames.ts';
import { stopsOf, type Goal, type Trip } from '#app/mission/mission.ts';
import type { ClosedCause } from '#app/planner/risk.ts';
import { RefusalError, type RefusalReason } from '#app/refusal.ts';
import { cellAt, cellCentre } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { solveField } from '../fields/solveField.ts';
import { levelGraph } from '../fields/tieredFields.ts';
import { closedAt, closedCause } from '../ground/closedMask.ts';
import { isClear, someClosedUnder, standSweep, turnSweep } from '../ground/footprint.ts';
import { ALL_HEADINGS } from '../ground/legalMoves.ts';
import { findStepOut } from '../ground/stepOut.ts';
import { onField } from '../regional/overviewWays.ts';
import type { Scene } from './scene.ts';

/** A goal in the map frame, with what the robot does there: it turns to `yawRad`, and then waits. */
export interface Stop extends MapPoint {
  yawRad?: number;
  waitS?: number;
}

export interface Waypoints {
  start: Pose;
  /** The last is the start, for a mission that returns there. */
  goals: Stop[];
}

/** What the robot needs room for at a waypoint. */
const NEEDS = { 'set-off': 'stand at this heading', stand: 'stand', turn: 'turn to its heading' };
type Need = keyof typeof NEEDS;

const REASONS: Record<ClosedCause, RefusalReason> = {
  step: 'in-obstacle',
  slope: 'in-obstacle',
  zone: 'in-zone',
  unknown: 'unknown-ground',
};

export function describeClosed({ pack }: Scene, cause: ClosedCause): string {
  const { stepM, slopeDeg } = pack.card.hardLimits;
  return {
    step: `an obstacle (a step of over ${stepM} m)`,
    slope: `an obstacle (a slope of over ${slopeDeg}°)`,
    zone: 'ground that a zone closes',
    unknown: 'unknown ground (NoData or the edge of the map)',
  }[cause];
}

/** A map position in the DEM's own coordinates, to the centimetre. */
export function roundedDemPoint({ frame }: Terrain, point: MapPoint): DemPoint {
  const { x, y } = mapToDem(frame, point);
  const decimals = coordinateDecimals(frame);
  return { x: Number(x.toFixed(decimals)), y: Number(y.toFixed(decimals)) };
}

/** As the command line takes it. */
export function describePoint(terrain: Terrain, point: MapPoint): string {
  const { x, y } = roundedDemPoint(terrain, point);
  return `${x},${y}`;
}

function isRoomy({ ground, network, tuning }: Scene, cell: number): boolean {
  return (
    cell >= 0 && ground.turnable[cell] === ALL_HEADINGS && network.admission[tuning.maxAdmission][cell] !== 0
  );
}

/** The nearest cell with room to turn and, if another waypoint has that too, a route to it: not the top of a rock. */
function nearestValid(scene: Scene, point: MapPoint, all: MapPoint[]): MapPoint | undefined {
  const { terrain, network, tuning } = scene;
  const anchor = all.map(({ xM, yM }) => cellAt(terrain, xM, yM)).find((cell) => isRoomy(scene, cell));
  const field =
    anchor === undefined ? undefined : solveField(levelGraph(network, tuning.maxAdmission, tuning), anchor);

  let nearest: MapPoint | undefined;
  let leastM = Infinity;
  for (let cell = 0; cell < terrain.heightsM.length; cell++) {
    if (!isRoomy(scene, cell) || field?.[cell * HEADING_COUNT] === Infinity) continue;
    const centre = cellCentre(terrain, cell);
    const awayM = distanceM(point, centre);
    if (awayM < leastM) [nearest, leastM] = [centre, awayM];
  }
  return nearest;
}

function hasRoom({ ground, terrain }: Scene, need: Need, pose: Pose): boolean {
  if (need === 'set-off') return isClear(ground, standSweep(pose)) || findStepOut(ground, pose) !== undefined;
  const cell = cellAt(terrain, pose.xM, pose.yM);
  if (need === 'turn') return ground.turnable[cell] === ALL_HEADINGS;
  const centre = cellCentre(terrain, cell);
  const yawsRad = Array.from({ length: HEADING_COUNT / 2 }, (_, heading) => heading * HEADING_STEP_RAD);
  return yawsRad.some((yawRad) => isClear(ground, standSweep({ ...centre, yawRad })));
}

/** What keeps the robot from standing at a waypoint, as the end of a sentence. */
function faultAt(scene: Scene, need: Need, pose: Pose): { reason: RefusalReason; text: string } | undefined {
  const { terrain, ground } = scene;
  const cell = cellAt(terrain, pose.xM, pose.yM);
  if (cell < 0) {
    const northEast = { xM: terrain.width * terrain.cellM, yM: terrain.height * terrain.cellM };
    const span = `${describePoint(terrain, { xM: 0, yM: 0 })} to ${describePoint(terrain, northEast)}`;
    return { reason: 'off-map', text: `is off the map, which spans ${span}` };
  }
  if (ground.closed[cell] !== 0) {
    const cause = closedCause(ground.closed[cell]);
    return { reason: REASONS[cause], text: `is on ${describeClosed(scene, cause)}` };
  }
  if (hasRoom(scene, need, pose)) return undefined;

  let cause: ClosedCause = 'step';
  someClosedUnder(ground, turnSweep({ ...pose, ...cellCentre(terrain, cell) }, Math.PI), (column, row) => {
    cause = closedCause(closedAt(ground, column, row));
    return true;
  });
  return {
    reason: REASONS[cause],
    text: `is too close to ${describeClosed(scene, cause)} for the robot to ${NEEDS[need]}`,
  };
}

export function placeStop({ frame }: Terrain, goal: Goal): Stop {
  const { headingDeg, waitS } = goal;
  return {
    ...demToMap(frame, goal),
    yawRad: headingDeg === undefined ? undefined : toRad(headingDeg),
    waitS,
  };
}

/** Refuses one of a mission's waypoints, counted from its start, unless the robot can stand there. */
export function checkWaypoint(scene: Scene, mission: Trip, all: Stop[], index: number): void {
  const { terrain } = scene;
  const point = all[index];
  const waypoint = index === 0 || index > mission.goals.length ? 'start' : index - 1;
  const atGoal = point.yawRad === undefined ? 'stand' : 'turn';
  const fault = faultAt(scene, index === 0 ? 'set-off' : atGoal, { ...point, yawRad: point.yawRad ?? 0 });
  if (!fault) return;
  const nearest = nearestValid(scene, point, all);
  const advice = nearest
    ? `The nearest valid point is ${distanceM(point, nearest).toFixed(1)} m away, at ${describePoint(terrain, nearest)}.`
    : 'No place on this map has room for the robot.';
  const subject = waypoint === 'start' ? 'The start' : `Goal ${waypoint + 1}`;
  throw new RefusalError(
    fault.reason,
    `${subject} (${describePoint(terrain, point)}) ${fault.text}. ${advice}`,
    {
      waypoint,
      nearestValid: nearest && roundedDemPoint(terrain, nearest),
    },
  );
}

/** The mission's start and goals in the map frame. Refuses the first that the robot cannot stand on. */
export function placeWaypoints(scene: Scene, mission: Trip): Waypoints {
  if (!mission.start || mission.goals.length === 0) {
    throw new RefusalError('invalid-input', 'A mission needs a start and at least one goal.');
  }
  const { terrain } = scene;
  const start = { ...demToMap(terrain.frame, mission.start), yawRad: toRad(mission.start.headingDeg) };
  const goals = stopsOf(mission).map((goal) => placeStop(terrain, goal));

  const all = [start, ...goals];
  all.forEach(({ xM, yM }, index) => {
    // An overview cannot tell where the robot has room. That is checked in a window, when the mission is planned.
    if (!scene.region || cellAt(terrain, xM, yM) < 0) checkWaypoint(scene, mission, all, index);
  });
  return { start, goals };
}

/** The same, for what works on the scene's own fields and never opens a window. */
export function fieldWaypoints(scene: Scene, mission: Trip): Waypoints {
  const { start, goals } = placeWaypoints(scene, mission);
  return { start: onField(scene, start), goals: goals.map((goal) => onField(scene, goal)) };
}

/** To a navigator, the return to the start is one more goal. Its refusal is put in the operator's terms. */
export function namingTheStart(error: unknown, { goals }: Trip): unknown {
  if (!(error instanceof RefusalError) || error.refusal.waypoint !== goals.length) return error;
  const { reason, message, blockedAt, opensWith } = error.refusal;
  const reworded = message.replace(`to goal ${goals.length + 1}`, 'back to the start');
  return new RefusalError(reason, reworded, { waypoint: 'start', blockedAt, opensWith });
}
