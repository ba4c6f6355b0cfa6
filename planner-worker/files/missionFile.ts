import { basename, dirname, relative, resolve, sep } from 'node:path';
import type { Mission } from '#app/mission/mission.ts';
import { restoreMission, storeMission } from '#app/mission/restoreMission.ts';
import { readJson, writeJson } from '#simulator/node/files.ts';

export function isMissionPath(path: string): boolean {
  return /\.(footfall|json)$/i.test(path);
}

function withDemPath(mission: Mission, change: (path: string) => string): Mission {
  const { terrain } = mission;
  return terrain.kind === 'file'
    ? { ...mission, terrain: { ...terrain, path: change(terrain.path) } }
    : mission;
}

export async function readMissionFile(path: string): Promise<Mission> {
  const mission = restoreMission(await readJson(path, 'invalid-mission'), basename(path));
  return withDemPath(mission, (dem) => resolve(dirname(path), dem.replaceAll('\\', '/')));
}

/** The DEM's path is stored relative to the mission, so that a folder with both can move to another machine. */
export async function writeMissionFile(path: string, mission: Mission): Promise<void> {
  const portable = withDemPath(mission, (dem) => relative(dirname(path), dem).replaceAll(sep, '/'));
  await writeJson(path, storeMission(portable));
}
