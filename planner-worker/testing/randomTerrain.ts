import { createRandom } from '#app/random.ts';
import { addNoise } from '#simulator/terrain/noise.ts';
import { addRock } from '#simulator/terrain/shapes.ts';
import { terrainOf } from './builders.ts';

/** Hilly, rocky ground with edges of every risk class. */
export function randomTerrain(seed, sideM, rocks) {
  const random = createRandom(seed);
  const terrain = terrainOf(sideM, sideM);
  addNoise(terrain, random, { smoothingM: 0.9, deviationM: random.uniform(0.05, 0.25) });
  for (let rock = 0; rock < rocks; rock++) {
    const centre = { xM: random.uniform(0, sideM), yM: random.uniform(0, sideM) };
    addRock(terrain, random, {
      ...centre,
      radiusM: random.uniform(0.15, 0.5),
      heightM: random.uniform(0.05, 0.4),
    });
  }
  return terrain;
}
