import { basename, dirname, relative, resolve, sep } from 'node:path';
import { isShippedPack, type Mission } from '#app/mission/mission.ts';
import { restoreStored, storeMission, type StoredMission } from '#app/mission/restoreMission.ts';
import { RefusalError } from '#app/refusal.ts';
import { readJson, writeJson } from '#simulator/node/files.ts';
import { fileDigest } from './fileDigest.ts';

export function isMissionPath(path: string): boolean {
  return /\.(footfall|json)$/i.test(path);
}

function withPaths(mission: Mission, change: (path: string) => string): Mission {
  const { terrain, pack } = mission;
  const packPath = (path: string): string => (isShippedPack(path) ? `./${path}` : path || '.');
  return {
    ...mission,
    terrain: terrain.kind === 'file' ? { ...terrain, path: change(terrain.path) } : terrain,
    ...(mission.orthophoto !== undefined && { orthophoto: change(mission.orthophoto) }),
    surfaces: mission.surfaces.map((layer) =>
      layer.kind === 'file' ? { ...layer, path: change(layer.path) } : layer,
    ),
    // A folder that has a shipped pack's name must not turn into that pack.
    pack: isShippedPack(pack) ? pack : packPath(change(pack)),
  };
}

/** Nothing, for a sample or a file that cannot be read. */
async function demDigestOf({ terrain }: Mission): Promise<string | undefined> {
  return terrain.kind === 'file' ? fileDigest(terrain.path).catch(() => undefined) : undefined;
}

/** For whoever can ask the operator about a DEM that has changed. */
export async function readStoredMission(path: string): Promise<StoredMission> {
  const stored = restoreStored(await readJson(path, 'invalid-mission'), basename(path));
  const mission = withPaths(stored.mission, (file) => resolve(dirname(path), file.replaceAll('\\', '/')));
  return { ...stored, mission };
}

/** Refuses a mission whose DEM is not the one that it was saved with. */
export async function readMissionFile(path: string): Promise<Mission> {
  const { mission, demDigest } = await readStoredMission(path);
  if (demDigest !== undefined && ((await demDigestOf(mission)) ?? demDigest) !== demDigest) {
    throw new RefusalError(
      'invalid-mission',
      `The DEM of ${basename(path)} has changed since the mission was saved. To use it as it is, open the mission in the app and save it, or delete its "demDigest".`,
    );
  }
  return mission;
}

/** Paths are stored relative to the mission, so that a folder with it and its DEM can move to another machine. */
export async function writeMissionFile(path: string, mission: Mission): Promise<void> {
  const portable = withPaths(mission, (file) => relative(dirname(path), file).replaceAll(sep, '/'));
  await writeJson(path, storeMission(portable, await demDigestOf(mission)));
}
