import { toRad } from '#app/geometry/angles.ts';
import { logit, sigmoid } from '#app/geometry/scalars.ts';
import { DEFAULT_TUNING } from '#app/mission/mission.ts';

/** What lies under the footprint at one cell and heading. Slopes are rise per metre. */
export interface Footing {
  stepM: number;
  /** Positive uphill. */
  along: number;
  across: number;
  roughnessM: number;
}

/** Where a hazard reaches each default threshold. */
interface Limits {
  contact: number;
  high: number;
  prohibited: number;
}

function slopeLimits(contactDeg: number, highDeg: number, prohibitedDeg: number): Limits {
  const [contact, high, prohibited] = [contactDeg, highDeg, prohibitedDeg].map((deg) => Math.tan(toRad(deg)));
  return { contact, high, prohibited };
}

// The Go2's published limits, 0.16 m and 40°, are its best case. Every rule stays well inside them.
const STEP: Limits = { contact: 0.07, high: 0.1, prohibited: 0.14 };
const ROUGHNESS: Limits = { contact: 0.035, high: 0.05, prohibited: 0.07 };
const UPHILL = slopeLimits(16, 19, 25);
const DOWNHILL = slopeLimits(17, 22, 28);
const ACROSS = slopeLimits(15, 19, 25);

const HIGH_LOG_ODDS = logit(DEFAULT_TUNING.highFailure);
const PROHIBITED_LOG_ODDS = logit(DEFAULT_TUNING.prohibitedFailure);
const CONTACT_LOG_ODDS = logit(DEFAULT_TUNING.contact);
const LEVEL_GROUND_CONTACT_LOG_ODDS = logit(0.001);

/** 0 where a hazard turns high risk and 1 where it is prohibited. */
function severity(value: number, { high, prohibited }: Limits): number {
  return (value - high) / (prohibited - high);
}

/** The chance of failing within a metre of such ground. The worst hazard decides, on a logistic curve. */
export function failureRule({ stepM, along, across, roughnessM }: Footing): number {
  const worst = Math.max(
    severity(stepM, STEP),
    severity(roughnessM, ROUGHNESS),
    along > 0 ? severity(along, UPHILL) : severity(-along, DOWNHILL),
    severity(across, ACROSS),
  );
  return sigmoid(HIGH_LOG_ODDS + worst * (PROHIBITED_LOG_ODDS - HIGH_LOG_ODDS));
}

export function contactRule({ stepM, along, across, roughnessM }: Footing): number {
  const worst = Math.max(
    stepM / STEP.contact,
    roughnessM / ROUGHNESS.contact,
    along > 0 ? along / UPHILL.contact : -along / DOWNHILL.contact,
    across / ACROSS.contact,
  );
  return sigmoid(LEVEL_GROUND_CONTACT_LOG_ODDS + worst * (CONTACT_LOG_ODDS - LEVEL_GROUND_CONTACT_LOG_ODDS));
}

/** How much longer a metre takes when one hazard is just high risk. The delay grows with its square. */
const DELAY_AT_HIGH = { step: 0.25, roughness: 0.15, uphill: 0.3, downhill: 0.12, across: 0.1 };

export function paceRule({ stepM, along, across, roughnessM }: Footing): number {
  return (
    1 +
    DELAY_AT_HIGH.step * (stepM / STEP.high) ** 2 +
    DELAY_AT_HIGH.roughness * (roughnessM / ROUGHNESS.high) ** 2 +
    (along > 0
      ? DELAY_AT_HIGH.uphill * (along / UPHILL.high) ** 2
      : DELAY_AT_HIGH.downhill * (along / DOWNHILL.high) ** 2) +
    DELAY_AT_HIGH.across * (across / ACROSS.high) ** 2
  );
}
