import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { MAX_NAME_LENGTH, MISSION_EXTENSION } from '#app/host/calls.ts';
import { missionSchema } from '#app/mission/mission.ts';
import { RefusalError } from '#app/refusal.ts';
import { fileDigest } from '#planner-worker/files/fileDigest.ts';
import { isMissionPath, readStoredMission, writeMissionFile } from '#planner-worker/files/missionFile.ts';
import type { HostHandlers } from './openSession.ts';

/** Opening and saving for one page, which can write missions and overwrite nothing else. */
export function createMissionFiles(): HostHandlers {
  const opened = new Set<string>();
  return {
    async openFile(given) {
      const path = resolve(given);
      if (!isMissionPath(path)) {
        const name = parse(path).name.slice(0, MAX_NAME_LENGTH);
        return { mission: missionSchema.parse({ name, terrain: { kind: 'file', path } }), path: null };
      }
      const stored = await readStoredMission(path);
      opened.add(path);
      return { ...stored, path };
    },

    digestFile: (given) => fileDigest(resolve(given)),

    async saveMission(given, mission, mode) {
      const path = resolve(given);
      if (!path.toLowerCase().endsWith(MISSION_EXTENSION) && !opened.has(path)) {
        throw new RefusalError('invalid-input', `A mission's file name must end in ${MISSION_EXTENSION}.`);
      }
      if (mode === 'keep-existing' && existsSync(path)) return 'exists';
      await writeMissionFile(path, mission);
      return 'saved';
    },
  };
}
