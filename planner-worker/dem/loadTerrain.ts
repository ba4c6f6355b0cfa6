import type { TerrainSource } from '#app/mission/mission.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { findSample, generatedTerrain } from './sampleTerrain.ts';

export async function loadTerrain(source: TerrainSource): Promise<Terrain> {
  if (source.kind === 'sample') {
    const sample = findSample(source.id);
    return generatedTerrain(sample.name, sample.build().grid);
  }
  // The readers bring large projection tables, which a sample does not need to wait for.
  const [{ openDem }, { terrainOf }] = await Promise.all([import('./openDem.ts'), import('./Relief.ts')]);
  return terrainOf(await openDem(source));
}
