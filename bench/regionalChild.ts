import { mapToDem, type MapPoint } from '#app/geometry/frames.ts';
import { missionSchema, terrainSourceSchema } from '#app/mission/mission.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import { planMission } from '#planner-worker/planning/planMission.ts';

/** Seconds to the route on the overview, and to the refined plan. The first goal's count from the process's launch. */
export interface Timing {
  goal: MapPoint;
  firstS: number;
  refinedS: number;
  lengthM: number;
}

export interface ColdRun {
  start: MapPoint;
  timings: Timing[];
  peakMemoryMb: number;
}

/** As shares of the map's sides: the south-west corner, and goals in the north-east one. */
const START = [0.02, 0.02];
const GOALS = [
  [0.98, 0.98],
  [0.95, 0.98],
  [0.98, 0.95],
];

const source = terrainSourceSchema.parse(JSON.parse(process.argv[2]));
const pipeline = new Pipeline();
const terrain = await pipeline.terrain({ timingsMs: {} }, source);
const [start, ...goals] = [START, ...GOALS.slice(0, Number(process.argv[3]))].map(([east, north]) => ({
  xM: east * terrain.width * terrain.cellM,
  yM: north * terrain.height * terrain.cellM,
}));

const timings: Timing[] = [];
for (const goal of goals) {
  const begunMs = timings.length === 0 ? 0 : performance.now();
  const elapsedS = (): number => (performance.now() - begunMs) / 1000;
  let firstS = Infinity;
  const job = { timingsMs: {}, onDraft: (): void => void (firstS = Math.min(firstS, elapsedS())) };
  const mission = missionSchema.parse({
    terrain: source,
    start: mapToDem(terrain.frame, start),
    goals: [mapToDem(terrain.frame, goal)],
  });
  const { plan } = await planMission(pipeline, job, await pipeline.missionScene(job, mission), mission);
  timings.push({ goal, firstS, refinedS: elapsedS(), lengthM: plan.lengthM });
}
const run: ColdRun = { start, timings, peakMemoryMb: process.resourceUsage().maxRSS / 1024 };
process.stdout.write(JSON.stringify(run));
