import type { MapPoint, Pose } from '#app/geometry/frames.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { buildCraterField } from './craterField.ts';

export interface Sample {
  id: string;
  name: string;
  summary: string;
  /** On the planning grid, in the map frame, and the same on every call. */
  build(): { grid: HeightGrid; start: Pose; goals: MapPoint[] };
}

/** The terrains that need no file. The app opens with the first. */
export const SAMPLES: readonly Sample[] = [
  {
    id: 'crater-field',
    name: 'Crater field',
    summary: 'Lunar ground with craters of every age, rocks, and a hill to climb or to skirt.',
    build: buildCraterField,
  },
];
