import { missionSchema } from '#app/mission/mission.ts';
import { createHeightGrid } from '#app/terrain/heightGrid.ts';
import { generatedTerrain } from '../dem/sampleTerrain.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { planMission } from '../planning/planMission.ts';

const LEVEL: (xM: number, yM: number) => number = () => 0;

export const terrainOf = (widthM, heightM, heightOf = LEVEL) =>
  generatedTerrain(
    'test',
    createHeightGrid({ width: widthM * 10, height: heightM * 10, cellM: 0.1 }, heightOf),
  );

export const within = (value, low, high) => value >= low && value < high;

export const box = (kind, x0, y0, x1, y1) => ({
  kind,
  polygon: [
    { x: x0, y: y0 },
    { x: x1, y: y0 },
    { x: x1, y: y1 },
    { x: x0, y: y1 },
  ],
});

/** `start` is [x, y, headingDeg?], and a goal [x, y, fields?]; the rest are a mission's fields. Rules are the pack: they are exact. */
export async function setUp(terrain, { start = [1, 1], goals = [[2, 2]], ...rest } = {}) {
  const mission = missionSchema.parse({
    terrain: { kind: 'sample', id: 'test' },
    start: { x: start[0], y: start[1], headingDeg: start[2] },
    goals: goals.map(([x, y, fields]) => Object.assign({ x, y }, fields)),
    pack: 'geometric',
    ...rest,
  });
  const pipeline = new Pipeline();
  const job = { timingsMs: {} };
  return { mission, pipeline, job, scene: await pipeline.scene(job, terrain, mission) };
}

export async function planOn(terrain, settings) {
  const { pipeline, job, scene, mission } = await setUp(terrain, settings);
  return { scene, ...(await planMission(pipeline, job, scene, mission)) };
}

export const refusalOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('expected a refusal')),
    (error) => error.refusal ?? Promise.reject(error),
  );

/**
 * Whether the 0.70 x 0.31 m body overlaps a closed cell anywhere on a plan, turns included. It samples points of
 * the body, and so shares nothing with the planner's own sweeps.
 */
export function touchesClosed({ ground }, decisions) {
  const overlaps = (x, y, yaw) => {
    for (let ahead = -0.35; ahead <= 0.351; ahead += 0.05) {
      for (let aside = -0.155; aside <= 0.156; aside += 0.031) {
        const column = Math.floor((x + ahead * Math.cos(yaw) - aside * Math.sin(yaw)) * 10);
        const row = Math.floor((y + ahead * Math.sin(yaw) + aside * Math.cos(yaw)) * 10);
        if (!within(column, 0, ground.width) || ground.closed[row * ground.width + column] !== 0) return true;
      }
    }
    return false;
  };
  return decisions
    .filter(({ rule }) => rule !== 'step-out')
    .some(({ from, target }) => {
      const [east, north] = [target.xM - from.xM, target.yM - from.yM];
      const yaw = Math.atan2(north, east);
      const turn = Math.atan2(Math.sin(yaw - from.yawRad), Math.cos(yaw - from.yawRad));
      const shares = Array.from({ length: 101 }, (_, step) => step / 100);
      return shares.some(
        (share) =>
          overlaps(from.xM, from.yM, from.yawRad + share * turn) ||
          overlaps(from.xM + share * east, from.yM + share * north, yaw),
      );
    });
}
