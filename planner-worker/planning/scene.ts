import type { Tuning } from '#app/mission/mission.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import type { Network } from '../fields/tieredFields.ts';
import type { Ground } from '../ground/legalMoves.ts';
import type { Surface } from '../ground/surface.ts';
import type { Pack, Survey } from '../packs/pack.ts';

/** A mission's map as its pack, zones and tuning make it: all that a navigator needs except the goal. */
export interface Scene {
  terrain: Terrain;
  pack: Pack;
  surface: Surface;
  survey: Survey;
  ground: Ground;
  network: Network;
  tuning: Tuning;
}
