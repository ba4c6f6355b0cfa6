import { z } from 'zod';
import { RefusalError } from '../refusal.ts';
import { parseOrRefuse } from '../validate.ts';
import { MISSION_VERSION, missionSchema, type Mission } from './mission.ts';

const FORMAT = 'footfall-mission';
const envelopeSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int().positive() });

/** The one door for stored missions: checks the version and every field, and fills in defaults. */
export function restoreMission(stored: unknown, label: string): Mission {
  const envelope = envelopeSchema.safeParse(stored);
  if (!envelope.success) {
    throw new RefusalError(
      'invalid-mission',
      `${label} is not a Footfall mission: it needs "format": "${FORMAT}" and a "version".`,
    );
  }
  const { format, version, ...mission } = envelope.data;
  if (version > MISSION_VERSION) {
    throw new RefusalError(
      'newer-version',
      `${label} is ${format} version ${version}, and this Footfall reads up to ${MISSION_VERSION}. Update Footfall to open it.`,
    );
  }
  return parseOrRefuse(missionSchema, mission, 'invalid-mission', label);
}

export function storeMission(mission: Mission): object {
  return { format: FORMAT, version: MISSION_VERSION, ...mission };
}
