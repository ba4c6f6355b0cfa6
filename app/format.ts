import { toDeg } from './geometry/angles.ts';
import { coordinateDecimals, type DemPoint, type MapFrame } from './geometry/frames.ts';
import type { Velocity } from './robot/robot.ts';

export { formatEnergy } from './robot/battery.ts';

const SECONDS_PER_MINUTE = 60;

/** At most this many significant digits, without trailing zeros. */
export function significant(value: number, digits: number): string {
  return String(Number(value.toPrecision(digits)));
}

/** Never "-0". */
export function fixed(value: number, decimals: number): string {
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals);
}

export function formatMetres(lengthM: number): string {
  return `${lengthM.toFixed(1)} m`;
}

export function formatDegrees(angleRad: number): string {
  return `${fixed(toDeg(angleRad), 0)}°`;
}

export function formatVelocity({ forwardMps, yawRateRadps }: Velocity): string {
  return `${fixed(forwardMps, 2)} m/s, ${formatDegrees(yawRateRadps)}/s`;
}

/** A dash stands for what the robot has not told. */
export function formatTold(value: number | null | undefined, unit: string, decimals = 0): string {
  return value === null || value === undefined ? '–' : `${fixed(value, decimals)} ${unit}`;
}

export function formatSeconds(timeS: number): string {
  return `${timeS.toFixed(2)} s`;
}

export function formatDuration(timeS: number): string {
  if (timeS < 2 * SECONDS_PER_MINUTE) return `${timeS.toFixed(1)} s`;
  const wholeS = Math.round(timeS);
  return `${Math.floor(wholeS / SECONDS_PER_MINUTE)} min ${wholeS % SECONDS_PER_MINUTE} s`;
}

export function formatCharge(percent: number): string {
  return `${Math.max(0, percent).toFixed(1)} %`;
}

/** A dash stands for a share that could not be measured. */
export function formatShare(share: number | null): string {
  return share === null ? '–' : `${fixed(100 * share, 1)} %`;
}

/** Never rounds to certainty. */
export function formatChance(probability: number): string {
  if (probability > 0.999) return '> 99.9 %';
  return probability < 0.001 ? '< 0.1 %' : `${(probability * 100).toFixed(1)} %`;
}

export function formatPoint({ x, y }: DemPoint, frame: MapFrame): string {
  const decimals = coordinateDecimals(frame);
  return `${x.toFixed(decimals)}, ${y.toFixed(decimals)}`;
}
