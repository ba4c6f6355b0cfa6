import { EARTH_GRAVITY_MPS2 } from '#app/robot/go2.ts';
import { PRIOR_ENERGY } from '../energy.ts';
import type { Pack } from '../pack.ts';
import { surveyOfPriors } from '../surveyOfPriors.ts';
import { geometricPriors } from './geometricPriors.ts';

export const geometricPack: Pack = {
  card: {
    name: 'geometric',
    basis: 'rules',
    summary:
      "Rules, not measurement: risk and time follow from step, slope and roughness under the footprint, set well inside the Go2's published limits. Its probabilities rank ground; no run has calibrated them.",
    hardLimits: { stepM: 0.16, slopeDeg: 30 },
    gravityMps2: EARTH_GRAVITY_MPS2,
  },
  energy: PRIOR_ENERGY,
  survey: (grid, surface) => Promise.resolve(surveyOfPriors(grid, geometricPriors(surface))),
};
