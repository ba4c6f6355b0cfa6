import { FOOT_M } from '#app/planner/demPreview.ts';

export const SURVEY_FOOT_M = 1200 / 3937;

const UNITS: [RegExp, number][] = [
  [/^(m|met(er|re)s?)$/i, 1],
  [/^(km|kilomet(er|re)s?)$/i, 1000],
  [/^(dm|decimet(er|re)s?)$/i, 0.1],
  [/^(cm|centimet(er|re)s?)$/i, 0.01],
  [/^(mm|millimet(er|re)s?)$/i, 0.001],
  [/survey|us[- ]?f(ee|oo)?t|ftus|foot_us/i, SURVEY_FOOT_M],
  [/^(international )?(ft|foot|feet)$/i, FOOT_M],
];

export function metresPerNamedUnit(name: string): number | undefined {
  return UNITS.find(([pattern]) => pattern.test(name))?.[1];
}

export function isFoot(unitM: number | undefined): boolean {
  return unitM !== undefined && Math.abs(unitM - FOOT_M) < 1e-3;
}
