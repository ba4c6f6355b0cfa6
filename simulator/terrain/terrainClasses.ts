import { BASIN_RIM } from './classes/basin.ts';
import { ANNULAR_CRATER, CRATER_DETOUR, MULTI_CRATER } from './classes/craters.ts';
import { MACRO_CONE, MIXED_MACRO, SWITCHBACKS } from './classes/mountains.ts';
import { MODERATE_RISK, OPEN_ROUGH } from './classes/openGround.ts';
import { NARROW_PASSAGE, RIDGE_SADDLE } from './classes/ridges.ts';
import { ROCK_CLUSTERS, RUBBLE_GAPS } from './classes/rocks.ts';
import type { TerrainClass } from './layout.ts';

/** Table 5 of the tiered-risk paper, in its order. */
export const TERRAIN_CLASSES: readonly TerrainClass[] = [
  OPEN_ROUGH,
  CRATER_DETOUR,
  RIDGE_SADDLE,
  RUBBLE_GAPS,
  ROCK_CLUSTERS,
  NARROW_PASSAGE,
  MIXED_MACRO,
  MODERATE_RISK,
  BASIN_RIM,
  MACRO_CONE,
  SWITCHBACKS,
  ANNULAR_CRATER,
  MULTI_CRATER,
];
