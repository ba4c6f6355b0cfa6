import type { Tuning } from '#app/mission/mission.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import type { Network } from '../fields/tieredFields.ts';
import type { Ground } from '../ground/legalMoves.ts';
import type { SpeedLimits } from '../ground/speedLimits.ts';
import type { Surface } from '../ground/surface.ts';
import type { Pack, Survey } from '../packs/pack.ts';
import type { Region } from '../regional/Region.ts';

/** A mission's map as its pack, surfaces, zones and tuning make it: all that a navigator needs except the goal. */
export interface Scene {
  terrain: Terrain;
  pack: Pack;
  /** The shape of the ground: its steps and slopes. */
  surface: Surface;
  /** What the ground is made of, on the terrain's grid. Absent where all of it is firm. */
  surfaces?: Surfaces;
  /** Of the slow zones, on the terrain's grid. Absent where there are none. */
  speedLimits?: SpeedLimits;
  /** Its times, like the network's costs, are those on the surfaces and within those limits. */
  survey: Survey;
  ground: Ground;
  network: Network;
  tuning: Tuning;
  /** Present where the terrain is the overview of a large map. Routes are then found in windows of it. */
  region?: Region;
}
