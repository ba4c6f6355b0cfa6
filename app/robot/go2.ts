/** The Go2's published figures. */
export const GO2 = {
  lengthM: 0.7,
  widthM: 0.31,
  massKg: 15.2064,
  standingPowerW: 70,
} as const;

/** The speed that plans assume on easy ground: the tiered-risk paper's v₀. */
export const CRUISE_SPEED_MPS = 0.8;

export const EARTH_GRAVITY_MPS2 = 9.81;
