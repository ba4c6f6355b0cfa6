import { HEADING_COUNT, toRad } from '#app/geometry/angles.ts';
import { riskRank, type RiskThresholds } from '#app/planner/risk.ts';
import { createHeightGrid, PLANNING_CELL_M } from '#app/terrain/heightGrid.ts';
import { HALF_TURN } from '../fields/reversed.ts';
import { measureSurface } from '../ground/surface.ts';
import type { Pack, Priors } from '../packs/pack.ts';

/** By how much the saddle's slope changes in a metre: so little that it is a plane under the robot. */
const TWIST_PER_M = 0.06;
/** Keeps the saddle's rim out of the networks' sight. */
const APRON_CELLS = 20;
const SLOPE_STEP = TWIST_PER_M * PLANNING_CELL_M;

/** What a pack expects on smooth ground of any slope. Slopes are rise per metre. */
export class SlopeResponse {
  private static readonly known = new WeakMap<Pack, Promise<SlopeResponse>>();

  private constructor(
    readonly priors: Priors,
    /** The pack's hard limit. */
    readonly steepest: number,
    private readonly side: number,
  ) {}

  /** The saddle z = k x y holds every slope along and across a heading, so one small survey asks about them all. */
  static of(pack: Pack): Promise<SlopeResponse> {
    const measure = async (): Promise<SlopeResponse> => {
      const { hardLimits } = pack.card;
      const steepest = Math.tan(toRad(hardLimits.slopeDeg));
      const side = Math.ceil(steepest / SLOPE_STEP) + 2 * APRON_CELLS;
      const shape = { width: side, height: side, cellM: PLANNING_CELL_M };
      const apronM = APRON_CELLS * PLANNING_CELL_M;
      const saddle = createHeightGrid(shape, (xM, yM) => TWIST_PER_M * (xM - apronM) * (yM - apronM));
      const { priors } = await pack.survey(saddle, measureSurface(saddle, hardLimits));
      return new SlopeResponse(priors, steepest, side);
    };
    const response = this.known.get(pack) ?? measure();
    this.known.set(pack, response);
    return response;
  }

  /** The edge of `priors` that stands for a walk up `along` with `across` to one side, or for the steepest such. */
  edgeFor(along: number, across: number): number {
    const { side, steepest } = this;
    const row = APRON_CELLS + ((Math.min(steepest, Math.abs(along)) / SLOPE_STEP) | 0);
    const column = APRON_CELLS + ((Math.min(steepest, Math.abs(across)) / SLOPE_STEP) | 0);
    return (row * side + column) * HEADING_COUNT + (along < 0 ? HALF_TURN : 0);
  }

  isLowRisk(along: number, across: number, thresholds: RiskThresholds): boolean {
    const edge = this.edgeFor(along, across);
    const isOpen = along * along + across * across < this.steepest ** 2;
    return isOpen && riskRank(this.priors.failure[edge], this.priors.contact[edge], thresholds) === 0;
  }
}
