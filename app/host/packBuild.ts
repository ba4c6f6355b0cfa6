import { z } from 'zod';
import { pathSchema as path } from '../validate.ts';

/** Scales all of a pack's data and training. 1 is the tiered-risk paper's amount of data. */
export const PACK_SIZE = { least: 0.001, most: 4 };
/** Control steps for the residual policy to learn from, at a size of 1. */
export const RESIDUAL_STEPS = 6_000_000;

export const packBuildSchema = z.strictObject({
  /** A shipped controller's name, or a folder. */
  controller: path,
  out: path,
  size: z.number().min(PACK_SIZE.least).max(PACK_SIZE.most),
  hasResidual: z.boolean(),
});
export type PackBuild = z.output<typeof packBuildSchema>;

export interface BuildProgress {
  line: string;
  /** Of the whole job, by each stage's usual time. */
  share: number;
}
