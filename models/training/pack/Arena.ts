import { toRad } from '#app/geometry/angles.ts';
import { pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { HardLimits } from '#app/planner/packCard.ts';
import type { Random } from '#app/random.ts';
import { LOCAL_GOAL_REACH_M } from '#app/robot/referenceTracker.ts';
import { cellAt, cellCentre } from '#app/terrain/heightGrid.ts';
import { blockMax } from '#planner-worker/ground/filters.ts';
import { ALL_HEADINGS, findLegalMoves } from '#planner-worker/ground/legalMoves.ts';
import { stridesOf } from '#planner-worker/ground/strides.ts';
import { STANDARD_SEGMENT_M } from '#planner-worker/packs/learned/mapFeatures.ts';
import type { Ground } from '#simulator/physics/ground.ts';
import { trainingMap, type TrainingMap } from './trainingMaps.ts';

const LENGTH_M = { least: 0.55, most: LOCAL_GOAL_REACH_M };
const AHEAD = { share: 0.65, withinRad: toRad(60) };
/** How many random legs an aimed one is picked from. */
const DRAWS = 10;
const MARGINAL_SEVERITY = { least: 0.5, most: 1.6 };

/** "marginal" seeks ground near the controller's limits, where most is to be learned, and "hard" the worst in reach. */
export type Aim = 'any' | 'standard' | 'marginal' | 'hard';

/** A training map, as a place to set a robot down and send it somewhere. */
export class Arena {
  readonly map: TrainingMap;
  readonly world: Ground;
  /** Of each cell and its neighbours: 1 at a hard limit. */
  private readonly severity: Float32Array;
  private readonly roomyCells: number[];

  constructor(index: number, limits: HardLimits) {
    this.map = trainingMap(index, limits);
    this.world = this.map.world();
    const { surface } = this.map;
    const { east, north } = surface.bodySlope;
    const steepest = Math.tan(toRad(limits.slopeDeg));
    const severity = surface.riseM.map((riseM, cell) =>
      Math.max(riseM / limits.stepM, Math.hypot(east[cell], north[cell]) / steepest),
    );
    this.severity = blockMax(surface, severity);
    const { turnable } = findLegalMoves(surface);
    this.roomyCells = [...turnable.keys()].filter((cell) => turnable[cell] === ALL_HEADINGS);
  }

  /** A weak controller may find no room on a rough map. */
  get hasRoom(): boolean {
    return this.roomyCells.length > 0;
  }

  contains({ xM, yM }: MapPoint): boolean {
    return cellAt(this.map.grid, xM, yM) >= 0;
  }

  severityAt({ xM, yM }: MapPoint): number {
    return this.severity[cellAt(this.map.grid, xM, yM)] || 0;
  }

  /** Anywhere with room to turn. */
  randomPose(random: Random): Pose {
    const cell = this.roomyCells[random.index(this.roomyCells.length)];
    return { ...cellCentre(this.map.grid, cell), yawRad: random.uniform(-Math.PI, Math.PI) };
  }

  /** A local goal on the map. It may lie past closed ground: a model must learn that too. */
  randomTarget(from: Pose, aim: Aim, random: Random): MapPoint {
    const ahead = pointAlong(from, from.yawRad, STANDARD_SEGMENT_M);
    if (aim === 'standard' && this.contains(ahead)) return ahead;
    const wanted =
      aim === 'hard'
        ? Number.MAX_SAFE_INTEGER
        : random.uniform(MARGINAL_SEVERITY.least, MARGINAL_SEVERITY.most);
    const draws = Array.from({ length: aim === 'marginal' || aim === 'hard' ? DRAWS : 1 }, () => {
      const target = this.anyTarget(from, random);
      const worst = Math.max(
        ...stridesOf(this.map.grid, from, target).ends.map((end) => this.severityAt(end)),
      );
      return { target, worst };
    });
    const miss = ({ worst }: { worst: number }): number => Math.abs(Math.log(wanted / (worst + 0.01)));
    return draws.reduce((best, draw) => (miss(draw) < miss(best) ? draw : best)).target;
  }

  private anyTarget(from: Pose, random: Random): MapPoint {
    for (;;) {
      const withinRad = random.uniform() < AHEAD.share ? AHEAD.withinRad : Math.PI;
      // Short legs are the more common, as they are among the candidates.
      const lengthM = LENGTH_M.least + (LENGTH_M.most - LENGTH_M.least) * random.uniform() ** 1.5;
      const target = pointAlong(from, from.yawRad + random.uniform(-withinRad, withinRad), lengthM);
      if (this.contains(target)) return target;
    }
  }
}
