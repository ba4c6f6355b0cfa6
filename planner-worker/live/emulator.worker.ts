import { toRad } from '#app/geometry/angles.ts';
import { demToMap } from '#app/geometry/frames.ts';
import type { Mission } from '#app/mission/mission.ts';
import { RefusalError } from '#app/refusal.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { loadController } from '#simulator/controller/controller.ts';
import { loadOf } from '#simulator/emulator/EmulatedGo2.ts';
import { startEmulator } from '#simulator/emulator/startEmulator.ts';
import { serveJobs } from '#simulator/node/workerPool.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { walkedTerrain } from '../regional/walkedTerrain.ts';

// Its one job is answered once it listens, and it runs on until the thread is ended.
serveJobs(async (mission: Mission): Promise<{ url: string }> => {
  const { terrain: source, surfaces: layers, start } = mission;
  const { terrain, surfaces } = await new Pipeline().land({ timingsMs: {} }, source, layers);
  const pose = start && { ...demToMap(terrain.frame, start), yawRad: toRad(start.headingDeg) };
  if (!pose || cellAt(terrain, pose.xM, pose.yM) < 0) {
    throw new RefusalError(
      'invalid-input',
      'The emulated robot needs a start on the map to stand at. Set one.',
    );
  }
  const { url } = await startEmulator({
    terrain: await walkedTerrain(terrain, pose),
    surfaces,
    ...loadOf(mission),
    start: pose,
    controller: await loadController('blind'),
  });
  return { url };
});
