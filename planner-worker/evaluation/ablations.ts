import type { Ablation, Tuning } from '#app/mission/mission.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { boxSum } from '../ground/filters.ts';
import type { Surface } from '../ground/surface.ts';
import { selectLocalGoal, type Selector } from '../navigators/tiered/selectLocalGoal.ts';
import type { Pack, Priors, Survey } from '../packs/pack.ts';

const CLEARANCE = { weight: 0.35, radiusCells: 6, fullAtCells: 25 };

/** The parts that a configuration swaps. */
interface Swaps {
  survey?: (survey: Survey, surface: Surface) => Survey;
  tuning?: (tuning: Tuning) => Tuning;
  select?: Selector;
}

/** A route evaluation that knows closed ground and nothing else: no risk, no turning time, one weight for each cell. */
function geometricRoutes(survey: Survey, weightOf: (cell: number) => number): Survey {
  const { pace, turnGain } = survey.priors;
  const none = new Float32Array(pace.length);
  const priors: Priors = {
    failure: none,
    contact: none,
    pace: pace.map((_, edge) => weightOf(edge >> 3)),
    turnGain: new Float32Array(turnGain.length),
  };
  return { ...survey, priors };
}

const SWAPS: Record<Ablation, Swaps> = {
  'risk-neutral': {
    survey: (survey) => ({
      ...survey,
      predictLegs: async (from, targets) =>
        (await survey.predictLegs(from, targets)).map((leg) => ({ ...leg, failure: 0, contact: 0 })),
    }),
  },
  'geometry-route': {
    survey(survey, surface) {
      const closedNearby = boxSum(surface, surface.closed.map(Math.sign), CLEARANCE.radiusCells);
      return geometricRoutes(
        survey,
        (cell) => 1 + CLEARANCE.weight * Math.min(1, closedNearby[cell] / CLEARANCE.fullAtCells),
      );
    },
  },
  'constant-speed': { survey: (survey) => geometricRoutes(survey, () => 1) },
  myopic: {
    // With no remainder at all it would only ever take the shortest leg, so it is left the straight line to the goal.
    select: (options, situation) =>
      selectLocalGoal(
        options.map((option) => {
          const asTheCrowFlies = {
            costS: ((1 + situation.tuning.lambda) * option.goalDistanceM) / CRUISE_SPEED_MPS,
            highRiskM: 0,
          };
          return {
            ...option,
            remaining: { low: asTheCrowFlies, contact: asTheCrowFlies, high: asTheCrowFlies },
          };
        }),
        { ...situation, previous: undefined },
      ),
  },
  // All that is not prohibited counts as low risk, so candidates compete on cost alone.
  flat: { tuning: (tuning) => ({ ...tuning, highFailure: tuning.prohibitedFailure, contact: 1 }) },
};

export interface Parts {
  pack: Pack;
  tuning: Tuning;
  select?: Selector;
}

export function ablate(pack: Pack, tuning: Tuning, ablation?: Ablation): Parts {
  const { survey, tuning: retune, select }: Swaps = ablation ? SWAPS[ablation] : {};
  return {
    pack: survey
      ? { ...pack, survey: async (grid, surface) => survey(await pack.survey(grid, surface), surface) }
      : pack,
    tuning: retune?.(tuning) ?? tuning,
    select,
  };
}
