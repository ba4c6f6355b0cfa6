import { z } from 'zod';
import { SPEED_FLOOR } from '../link/settings.ts';
import { ADMISSION_LEVELS } from '../planner/risk.ts';
import { CRUISE_SPEED_MPS } from '../robot/go2.ts';
import { pathSchema as path } from '../validate.ts';
import { batterySchema, MAX_PAYLOAD_KG } from './battery.ts';
import { surfaceLayersSchema } from './surfaceLayers.ts';

export const MISSION_VERSION = 1;
export const MAX_GOALS = 200;
export const MAX_WAIT_S = 3600;
export const MAX_ZONES = 1000;
export const MAX_ZONE_CORNERS = 10_000;
/** The limits of a slow zone's speed, and its default. */
export const SLOW_ZONE_MPS = { least: SPEED_FLOOR, most: CRUISE_SPEED_MPS, usual: 0.3 } as const;
export const MAX_LAMBDA = 1e6;
export const MAX_MOVE_WEIGHT = 1000;
/** A mission's pack is one of these, or else a folder. The first is the default. */
export const SHIPPED_PACKS = ['blind', 'geometric'] as const;
export const NAVIGATORS = ['tiered', 'rays', 'roadmap'] as const;
/** Navigators to compare against. They plan no mission. */
export const BASELINES = ['straight', 'reachability'] as const;
/** Configurations 002 to 006 of the tiered-risk paper's Table 8, in order. */
export const ABLATIONS = ['risk-neutral', 'geometry-route', 'constant-speed', 'myopic', 'flat'] as const;
/** The energy paper's baseline with set weights, and its three ablations. */
export const RAY_ABLATIONS = ['heuristic-weights', 'no-ray-effort', 'uncalibrated', 'fixed-lambda'] as const;
export type Ablation = (typeof ABLATIONS | typeof RAY_ABLATIONS)[number];
export type MissionNavigator = (typeof NAVIGATORS)[number];
export type NavigatorName = (typeof NAVIGATORS | typeof BASELINES)[number];

export function isShippedPack(pack: string): boolean {
  return (SHIPPED_PACKS as readonly string[]).includes(pack);
}

const name = z.string().max(200);
const probability = z.number().min(0).max(1);
const moveWeight = z.number().min(0).max(MAX_MOVE_WEIGHT);
const demPoint = { x: z.number(), y: z.number() };

export const demFileSchema = z.strictObject({
  kind: z.literal('file'),
  /** Absolute in memory; relative to the mission file on disk. */
  path,
  /** For a file that does not say where it lies: the side of a cell. */
  cellSizeM: z.number().positive().optional(),
  /** Metres for one stored unit, and the elevation of a stored zero. Both replace what the file says. */
  zScale: z.number().positive().optional(),
  zOffsetM: z.number().optional(),
});

export const terrainSourceSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('sample'), id: name }),
  demFileSchema,
]);

const goalSchema = z.strictObject({
  ...demPoint,
  name: name.default(''),
  /** The way to face on arriving, counter-clockwise from east. Without it, any way will do. */
  headingDeg: z.number().optional(),
  /** How long to stand there, after turning. */
  waitS: z.number().min(0).max(MAX_WAIT_S).optional(),
});

const area = {
  name: name.default(''),
  polygon: z.array(z.strictObject(demPoint)).min(3).max(MAX_ZONE_CORNERS),
};
const zoneSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['keep-out', 'keep-in']), ...area }),
  z.strictObject({
    kind: z.literal('slow'),
    ...area,
    speedMps: z.number().min(SLOW_ZONE_MPS.least).max(SLOW_ZONE_MPS.most).default(SLOW_ZONE_MPS.usual),
  }),
]);

const tuningSchema = z
  .strictObject({
    /** The weight of energy: an edge costs `base + λ E / (ε₀ v₀)` seconds. */
    lambda: z.number().min(0).max(MAX_LAMBDA).default(1),
    base: z.enum(['time', 'length']).default('time'),
    highFailure: probability.default(0.05),
    prohibitedFailure: probability.default(0.4),
    contact: probability.default(0.2),
    surchargeS: z.number().min(0).max(600).default(2),
    /** The riskiest admission level that a route may use. */
    maxAdmission: z.enum(ADMISSION_LEVELS).default('high'),
    /** Where only the high level connects: the fewest high-risk metres first, or the paper's cheapest route. */
    highRiskRule: z.enum(['fewest-metres', 'cheapest']).default('fewest-metres'),
    /** These four are the roadmap navigator's: the weights of a move's cost, and the most risk that it may have. */
    moveEnergyWeight: moveWeight.default(5),
    moveTimeWeight: moveWeight.default(5),
    moveRiskWeight: moveWeight.default(100),
    moveRiskThreshold: probability.default(0.5),
  })
  .refine((tuning) => tuning.highFailure <= tuning.prohibitedFailure, {
    path: ['highFailure'],
    error: 'must not exceed prohibitedFailure',
  });

/** Everything that a plan depends on. Positions are in the DEM's own coordinates. */
export const missionSchema = z.strictObject({
  name: name.default('Untitled mission'),
  terrain: terrainSourceSchema,
  /** A picture to drape on the terrain. No plan depends on it. */
  orthophoto: path.optional(),
  pack: path.default(SHIPPED_PACKS[0]),
  navigator: z.enum(NAVIGATORS).default('tiered'),
  /** The heading counts counter-clockwise from east. */
  start: z
    .strictObject({ ...demPoint, headingDeg: z.number().default(0) })
    .nullable()
    .default(null),
  goals: z.array(goalSchema).max(MAX_GOALS, `the limit is ${MAX_GOALS}, so split the mission`).default([]),
  /** The route goes on from the last goal to the start. */
  returnsToStart: z.boolean().default(false),
  surfaces: surfaceLayersSchema.default([]),
  zones: z.array(zoneSchema).max(MAX_ZONES).default([]),
  payloadKg: z.number().min(0).max(MAX_PAYLOAD_KG).default(0),
  battery: batterySchema.prefault({}),
  tuning: tuningSchema.prefault({}),
});

export type Mission = z.output<typeof missionSchema>;
export type TerrainSource = Mission['terrain'];
export type DemFile = z.output<typeof demFileSchema>;
export type Goal = Mission['goals'][number];
export type Zone = Mission['zones'][number];
export type Tuning = Mission['tuning'];

export const DEFAULT_TUNING: Tuning = tuningSchema.parse({});

/** Where a mission goes. */
export type Trip = Pick<Mission, 'start' | 'goals'> & Partial<Pick<Mission, 'returnsToStart'>>;

/** The goals that are walked to, in order: the mission's own, and then the start if it returns there. */
export function stopsOf({ start, goals, returnsToStart }: Trip): Goal[] {
  const isReturning = returnsToStart && start && goals.length > 0;
  return isReturning ? [...goals, { x: start.x, y: start.y, name: 'Start' }] : goals;
}
