import type { OpenedFile } from '#app/host/calls.ts';
import { askHost } from '../connection/connection.ts';
import { fileName } from '../text/paths.ts';
import { prompt } from './prompts.ts';

const FIND = 'Find the DEM…';
const ACCEPT = 'Use it as it is';

/**
 * Asks for a mission's DEM until it is the one that the mission was saved with, or the operator accepts another.
 * Null, if the operator gives up. `choose` shows the file dialog.
 */
export async function findDem(
  opened: OpenedFile,
  choose: () => Promise<string | null>,
): Promise<OpenedFile | null> {
  const { mission, demDigest } = opened;
  const { terrain } = mission;
  if (terrain.kind !== 'file') return opened;
  const withDem = (path: string): OpenedFile => ({
    mission: { ...mission, terrain: { ...terrain, path } },
    path: opened.path,
    isUnsaved: opened.isUnsaved === true || opened.path !== null,
  });

  for (let path: string | null = terrain.path; path !== null; path = await choose()) {
    const digest = await askHost('digestFile', path);
    if (digest.status === 'ok' && digest.value === (demDigest ?? digest.value))
      return path === terrain.path ? opened : withDem(path);
    const reply = await prompt(
      'choice',
      digest.status === 'refused'
        ? {
            title: `Where is ${fileName(path)}?`,
            text: `“${mission.name}” needs its DEM. ${digest.message}`,
            options: [FIND],
          }
        : {
            title: path === terrain.path ? 'The DEM has changed' : 'That is another DEM',
            text: `${fileName(path)} is not as it was when “${mission.name}” was saved. Goals and zones keep their coordinates, but the ground under them may differ.`,
            options: [ACCEPT, FIND],
          },
    );
    if (reply !== FIND) return reply === ACCEPT ? withDem(path) : null;
  }
  return null;
}
