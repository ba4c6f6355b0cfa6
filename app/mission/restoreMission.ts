import { z } from 'zod';
import { RefusalError } from '../refusal.ts';
import { parseOrRefuse } from '../validate.ts';
import { MISSION_VERSION, missionSchema, type Mission } from './mission.ts';

const FORMAT = 'footfall-mission';
const envelopeSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int().positive() });

const storedSchema = missionSchema.extend({ demDigest: z.string().max(200).optional() });

export interface StoredMission {
  mission: Mission;
  /** Of the DEM's file, as it was when the mission was saved. */
  demDigest?: string;
}

/** The one door for stored missions: checks the version and every field, and fills in defaults. */
export function restoreStored(stored: unknown, label: string): StoredMission {
  const envelope = envelopeSchema.safeParse(stored);
  if (!envelope.success) {
    throw new RefusalError(
      'invalid-mission',
      `${label} is not a Footfall mission: it needs "format": "${FORMAT}" and a "version".`,
    );
  }
  const { format, version, ...fields } = envelope.data;
  if (version > MISSION_VERSION) {
    throw new RefusalError(
      'newer-version',
      `${label} is ${format} version ${version}, and this Footfall reads up to ${MISSION_VERSION}. Update Footfall to open it.`,
    );
  }
  const { demDigest, ...mission } = parseOrRefuse(storedSchema, fields, 'invalid-mission', label);
  return { mission, demDigest };
}

export function restoreMission(stored: unknown, label: string): Mission {
  return restoreStored(stored, label).mission;
}

export function storeMission(mission: Mission, demDigest?: string): object {
  return { format: FORMAT, version: MISSION_VERSION, ...mission, demDigest };
}
