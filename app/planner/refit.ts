import { z } from 'zod';
import { missionSchema } from '../mission/mission.ts';
import { pathSchema as path } from '../validate.ts';
import type { PackCard } from './packCard.ts';

const MAX_REFIT_LOGS = 1000;

export const refitRequestSchema = z.strictObject({
  /** The pack to start from: a name or a folder. */
  pack: path,
  /** Footfall's own logs, and tables of power. */
  logs: z.array(path).min(1).max(MAX_REFIT_LOGS),
  /** A folder that is new or empty. */
  out: path,
  /** These two are for tables, which do not hold their mission as a log does. Their positions are the map's. */
  map: missionSchema.pick({ terrain: true, surfaces: true }).optional(),
  payloadKg: missionSchema.shape.payloadKg,
});
export type RefitRequest = z.output<typeof refitRequestSchema>;

export interface Refitted {
  card: PackCard;
  /** What was assumed of the logs, or left out. */
  notes: string[];
}

export function isPowerTable(path: string): boolean {
  return /\.(csv|tsv|txt)$/i.test(path);
}
