import { mapToDem } from '#app/geometry/frames.ts';
import { missionSchema } from '#app/mission/mission.ts';
import type { Decision, Plan } from '#app/planner/plan.ts';
import { isAdmitted } from '#app/planner/risk.ts';
import { sharedPath } from '#app/testing/sharedFiles.ts';
import { printProgress } from '#main/cli/report.ts';
import { rasterToDem, type Dem } from '#planner-worker/dem/dem.ts';
import { openDem } from '#planner-worker/dem/openDem.ts';
import { terrainOf } from '#planner-worker/dem/Relief.ts';
import { stridesOf } from '#planner-worker/ground/strides.ts';
import { surveyOfPriors } from '#planner-worker/packs/surveyOfPriors.ts';
import { assessLegs, isLegClear } from '#planner-worker/planning/legs.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import { planMission } from '#planner-worker/planning/planMission.ts';
import type { Scene } from '#planner-worker/planning/scene.ts';
import type { Figures } from './benchmark.ts';

/** Squares of 100 m from the larger DEMs, by their first column and row, and two DEMs that are about that long. */
const MAPS: [file: string, corner?: [number, number]][] = [
  ['slovenia_lidar_1m', [430, 330]],
  ['slovenia_lidar_1m', [660, 430]],
  ['moon_south_pole_lola_1m', [450, 450]],
  ['mars_gale_1m', [120, 120]],
  ['ames_roverscape_50cm'],
  ['malaga_slope_10cm'],
];
const SIDE_CELLS = 100;
/** As shares of the map's sides: both diagonals, and a line at neither of the grid's headings. */
const TRIPS = [
  [0.15, 0.1, 0.85, 0.9],
  [0.85, 0.1, 0.15, 0.9],
  [0.35, 0.9, 0.65, 0.1],
];

function cropped(dem: Dem, [column, row]: [number, number]): Dem {
  const whole = { column: 0, row: 0, width: SIDE_CELLS, height: SIDE_CELLS };
  return {
    ...dem,
    width: SIDE_CELLS,
    height: SIDE_CELLS,
    affine: { ...dem.affine, corner: rasterToDem(dem.affine, column, row) },
    readElevationsM: (window = whole) =>
      dem.readElevationsM({ ...window, column: column + window.column, row: row + window.row }),
  };
}

/** By the exact field's own edges, so that neither the overview's prices nor the length of a leg sways it. */
async function costS(exact: Scene, { decisions }: Plan): Promise<number> {
  const scene = { ...exact, survey: surveyOfPriors(exact.terrain, exact.survey.priors) };
  let sumS = 0;
  for (const { from, target } of decisions) sumS += (await assessLegs(scene, from, [target]))[0].costS;
  return sumS;
}

function isTrulyPlain({ terrain, ground, network }: Scene, { from, target }: Decision): boolean {
  const isLow = (edge: number): boolean => ((network.admission.low[edge >> 3] >> (edge & 7)) & 1) === 1;
  return isLegClear(ground, from, target) && stridesOf(terrain, from, target).edges.every(isLow);
}

/** Plans small maps both ways: as one planning grid, and as if they were too large for that. */
export async function compareWithExact(): Promise<Figures> {
  const ratios: number[] = [];
  const counts = { riskierThanExact: 0, plainLegs: 0, plainLegsMisjudged: 0 };
  for (const [file, corner] of MAPS) {
    const path = sharedPath(`dem/terrain/${file}.tif`);
    const whole = await openDem({ kind: 'file', path });
    const dem = corner ? cropped(whole, corner) : whole;
    const settings = missionSchema.parse({ terrain: { kind: 'file', path } });
    const sides: { pipeline: Pipeline; scene: Scene }[] = [];
    for (const terrain of [await terrainOf(dem), await terrainOf(dem, 0)]) {
      const pipeline = new Pipeline();
      sides.push({ pipeline, scene: await pipeline.scene({ timingsMs: {} }, terrain, settings) });
    }
    const { scene: exact } = sides[0];
    const { frame, width, height, cellM } = exact.terrain;
    for (const [fromEast, fromNorth, toEast, toNorth] of TRIPS) {
      const at = (east: number, north: number): object =>
        mapToDem(frame, { xM: east * width * cellM, yM: north * height * cellM });
      const mission = missionSchema.parse({
        ...settings,
        start: at(fromEast, fromNorth),
        goals: [at(toEast, toNorth)],
      });
      const planOn = async ({ pipeline, scene }: (typeof sides)[number]): Promise<Plan> =>
        (await planMission(pipeline, { timingsMs: {} }, scene, mission)).plan;
      // A trip that has no exact route is left out. One that only the regional planner refuses fails the benchmark.
      const best = await planOn(sides[0]).catch(() => undefined);
      if (!best) continue;
      const plan = await planOn(sides[1]);
      ratios.push((await costS(exact, plan)) / (await costS(exact, best)));
      const plain = plan.decisions.filter(({ rule }) => rule === 'overview');
      counts.plainLegs += plain.length;
      counts.plainLegsMisjudged += plain.filter((decision) => !isTrulyPlain(exact, decision)).length;
      counts.riskierThanExact += Number(
        plan.highRiskM > best.highRiskM && !isAdmitted(plan.admission, best.admission),
      );
      printProgress(
        `${file}: ${ratios[ratios.length - 1].toFixed(4)}, ${plan.admission} against ${best.admission}`,
      );
    }
  }
  return {
    costVsExact: Math.max(...ratios),
    meanCostVsExact: ratios.reduce((sum, ratio) => sum + ratio) / ratios.length,
    trips: ratios.length,
    ...counts,
  };
}
