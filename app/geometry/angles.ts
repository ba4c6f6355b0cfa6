/** Grid headings count counter-clockwise from east: 0 is east, 2 north, 4 west, 6 south. */
export const HEADING_COUNT = 8;
export const HEADING_STEP_RAD = Math.PI / 4;
export const HEADING_DX: readonly number[] = [1, 1, 0, -1, -1, -1, 0, 1];
export const HEADING_DY: readonly number[] = [0, 1, 1, 1, 0, -1, -1, -1];

export function nearestHeading(yawRad: number): number {
  return Math.round(yawRad / HEADING_STEP_RAD) & 7;
}

/** The same angle within ±π. */
export function wrapRad(angleRad: number): number {
  return angleRad - 2 * Math.PI * Math.round(angleRad / (2 * Math.PI));
}

export function toRad(angleDeg: number): number {
  return (angleDeg * Math.PI) / 180;
}

export function toDeg(angleRad: number): number {
  return (angleRad * 180) / Math.PI;
}

/** As w, x, y, z. The yaw is applied first, then the pitch, then the roll. */
export function quaternionOf(yawRad: number, pitchRad: number, rollRad: number): number[] {
  const [cy, cp, cr] = [yawRad, pitchRad, rollRad].map((angleRad) => Math.cos(angleRad / 2));
  const [sy, sp, sr] = [yawRad, pitchRad, rollRad].map((angleRad) => Math.sin(angleRad / 2));
  return [
    cy * cp * cr + sy * sp * sr,
    cy * cp * sr - sy * sp * cr,
    cy * sp * cr + sy * cp * sr,
    sy * cp * cr - cy * sp * sr,
  ];
}
