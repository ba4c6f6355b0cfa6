import { HEADING_COUNT, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import { distanceM, pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { DEFAULT_TUNING } from '#app/mission/mission.ts';
import type { Random } from '#app/random.ts';
import { generatedTerrain } from '#planner-worker/dem/sampleTerrain.ts';
import type { Course } from '#planner-worker/executive/MissionExecutive.ts';
import { missionCourse } from '#planner-worker/executive/missionCourse.ts';
import { connectingLevel, remainingAt, type TieredFields } from '#planner-worker/fields/tieredFields.ts';
import { straightNavigator } from '#planner-worker/navigators/baselines/straight.ts';
import { isLegClear, poseAfter, stateOf } from '#planner-worker/planning/legs.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import type { Scene } from '#planner-worker/planning/scene.ts';
import { walkEpisodes } from '#planner-worker/rehearsal/walkEpisodes.ts';
import type { Controller } from '#simulator/controller/controller.ts';
import type { Arena } from './Arena.ts';

/** The length of the entry leg, which the robot walks before its route is timed. */
const ENTRY_STRATA_M = [
  [1, 2.5],
  [2.5, 5],
  [5, 7.2],
];
export const ROUTES_PER_MAP = ENTRY_STRATA_M.length * HEADING_COUNT;
/** Of the route after the entry, by the field. */
const ROUTE_S = { least: 4, most: 28 };
const LIMIT_S = 60;
const TRIES = 300;

/** A successful route, from a handoff to the goal. */
export interface RouteRecord {
  /** The robot's pose at each decision, and then where it arrived. */
  poses: Pose[];
  timeS: number;
}

export interface RouteCollection {
  arena: Arena;
  count: number;
  /** A pack with a local model and priors, which need not have a route-time model yet. */
  packFolder: string;
  random: Random;
}

function findEntry(
  { arena, random }: RouteCollection,
  scene: Scene,
  fields: TieredFields,
  stratum: number,
): { start: Pose; handoff: MapPoint } | undefined {
  const [leastM, mostM] = ENTRY_STRATA_M[stratum % ENTRY_STRATA_M.length];
  const yawRad = (stratum % HEADING_COUNT) * HEADING_STEP_RAD;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const start = { ...arena.randomPose(random), yawRad };
    const handoff = pointAlong(start, yawRad, random.uniform(leastM, mostM));
    if (!isLegClear(scene.ground, start, handoff)) continue;
    const state = stateOf(scene.terrain, poseAfter(start, handoff));
    const level = connectingLevel(fields, state, 'high');
    const routeS = level ? remainingAt(fields, state)[level].costS : Infinity;
    if (routeS >= ROUTE_S.least && routeS <= ROUTE_S.most) return { start, handoff };
  }
  return undefined;
}

/** Routes to one goal under the mission executive, from entries of every length and direction. */
export async function collectRoutes(
  controller: Controller,
  collection: RouteCollection,
): Promise<RouteRecord[]> {
  const { arena, count, packFolder, random } = collection;
  if (!arena.hasRoom) return [];
  const pipeline = new Pipeline();
  const job = { timingsMs: {} };
  const settings = { pack: packFolder, zones: [], tuning: { ...DEFAULT_TUNING, lambda: 0 } };
  const scene = await pipeline.scene(job, generatedTerrain('training', arena.map.grid), settings);
  const goal = arena.randomPose(random);
  const fields = await pipeline.fields(job, scene, goal, 1);

  // Three lengths and eight directions are coprime, so counting up meets each pair once.
  const entries = Array.from({ length: count }, (_, stratum) =>
    findEntry(collection, scene, fields, stratum),
  );
  const trials = entries
    .flatMap((entry) => entry ?? [])
    .map(({ start, handoff }) => {
      const seed = random.index(2 ** 31);
      const decided: { pose: Pose; timeS: number }[] = [];
      const onward = missionCourse(pipeline, scene, {
        navigator: 'tiered',
        goals: [goal],
        deadlineS: LIMIT_S,
        seed,
        controller,
      });
      const course: Course = {
        ...onward,
        goals: [handoff, goal],
        async navigatorTo(goalIndex) {
          if (goalIndex === 0) return straightNavigator({ goal: handoff, speedMps: onward.speedMps });
          const navigator = await onward.navigatorTo(0);
          return {
            reconsider: () => navigator.reconsider(),
            async steer(state) {
              const steering = await navigator.steer(state);
              if (steering?.decision) decided.push(state);
              return steering;
            },
          };
        },
      };
      const placement = { ground: arena.world, pose: start, seed, gravityMps2: scene.pack.card.gravityMps2 };
      return { placement, course, decided };
    });

  const runs = await walkEpisodes(controller, trials);
  return runs.flatMap(({ outcome, timeS, end }, index) => {
    const { decided } = trials[index];
    const last = decided.at(-1);
    if (outcome !== 'arrived' || !last || distanceM(last.pose, end) === 0) return [];
    return {
      poses: [...decided.map(({ pose }) => pose), poseAfter(last.pose, end)],
      timeS: timeS - decided[0].timeS,
    };
  });
}
