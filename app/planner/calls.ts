import { z } from 'zod';
import { planExportSchema } from '../exchange/exports.ts';
import { OUTLINE_KINDS, type Places } from '../exchange/places.ts';
import type { MapPoint } from '../geometry/frames.ts';
import {
  demFileSchema,
  MAX_LAMBDA,
  missionSchema,
  terrainSourceSchema,
  type Mission,
} from '../mission/mission.ts';
import {
  MAX_REHEARSALS,
  rehearsalSchema,
  type FrontierRun,
  type Run,
  type SeededRun,
} from '../mission/run.ts';
import type { LogEntry, RunLog } from '../mission/runLog.ts';
import { surfaceLayersSchema } from '../mission/surfaceLayers.ts';
import type { Refusal } from '../refusal.ts';
import type { GridShape, HeightGrid } from '../terrain/heightGrid.ts';
import type { Surfaces } from '../terrain/surfaces.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { pathSchema as path } from '../validate.ts';
import type { GoalOrder } from './goalOrder.ts';
import type { DemPreview } from './demPreview.ts';
import { tileSchema, type PhotoTile } from './mapTiles.ts';
import type { PackCard } from './packCard.ts';
import type { ExplainedDecision, Frontier, Plan } from './plan.ts';
import { refitRequestSchema, type Refitted } from './refit.ts';
import { ADMISSION_LEVELS } from './risk.ts';

/** Every call resolves, and none rejects. "superseded": a newer call of the same name took its place. */
export type Answer<Value> = { status: 'ok'; value: Value } | { status: 'superseded' } | Refusal;

const MOST_ALTERNATIVES = 3;

const index = z.int().min(0);
const saveMode = z.enum(['replace', 'keep-existing']);

const riskHeading = z.union([z.literal('worst'), index.max(7)]);

const layerRequestSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('slope') }),
  z.strictObject({ kind: z.literal('risk'), heading: riskHeading }),
  z.strictObject({ kind: z.literal('route-time'), admission: z.enum(ADMISSION_LEVELS), goalIndex: index }),
  z.strictObject({ kind: z.enum(['return-energy', 'round-trip']) }),
]);
export type LayerRequest = z.output<typeof layerRequestSchema>;

/** One value for each cell of the terrain. */
export type Layer =
  | { kind: 'slope'; slopeDeg: Float32Array }
  /** Indices into `GROUND_CLASSES`. */
  | { kind: 'risk'; classes: Uint8Array }
  /** True seconds to the goal along the cheapest path at the mission's λ; Infinity where none leads there. */
  | { kind: 'route-time'; timeS: Float32Array }
  /** The least energy back to the start, or from there and back; Infinity where no admitted way leads. */
  | { kind: 'return-energy' | 'round-trip'; energyJ: Float32Array };

export interface Catalogue {
  samples: { id: string; name: string; summary: string }[];
}

/** The arguments of each call. The planner checks every call against these before it does anything. */
export const plannerCallSchemas = {
  catalogue: z.tuple([]),
  sampleMission: z.tuple([z.string()]),
  terrain: z.tuple([terrainSourceSchema]),
  previewDem: z.tuple([demFileSchema]),
  heightTile: z.tuple([terrainSourceSchema, tileSchema]),
  photoTile: z.tuple([terrainSourceSchema, path, tileSchema]),
  riskTile: z.tuple([missionSchema, riskHeading, tileSchema.extend({ level: z.literal(0) })]),
  surfaces: z.tuple([terrainSourceSchema, surfaceLayersSchema]),
  plan: z.tuple([missionSchema]),
  layer: z.tuple([missionSchema, layerRequestSchema]),
  decision: z.tuple([missionSchema, index]),
  frontier: z.tuple([missionSchema]),
  bestOrder: z.tuple([missionSchema]),
  alternatives: z.tuple([z.array(missionSchema).max(MOST_ALTERNATIVES)]),
  packCard: z.tuple([path]),
  rehearse: z.tuple([missionSchema, rehearsalSchema]),
  rehearseMany: z.tuple([missionSchema, rehearsalSchema, z.int().min(1).max(MAX_REHEARSALS)]),
  cancelRehearsals: z.tuple([]),
  rehearseFrontier: z.tuple([
    missionSchema,
    rehearsalSchema,
    z.array(z.number().min(0).max(MAX_LAMBDA)).min(1).max(MAX_REHEARSALS),
  ]),
  cancelFrontierRehearsal: z.tuple([]),
  rehearseAlternative: z.tuple([missionSchema, rehearsalSchema, z.int().min(1).max(MAX_REHEARSALS)]),
  cancelAlternativeRehearsal: z.tuple([]),
  listLogs: z.tuple([]),
  refit: z.tuple([refitRequestSchema]),
  openLog: z.tuple([path]),
  exportLog: z.tuple([path, path, saveMode]),
  exportPlan: z.tuple([missionSchema, planExportSchema, path, saveMode]),
  exportLayer: z.tuple([missionSchema, layerRequestSchema, path, saveMode]),
  importPlaces: z.tuple([terrainSourceSchema, path, z.enum(OUTLINE_KINDS).nullable()]),
};

interface PlannerResults {
  /** The first sample is the one that the app opens with. */
  catalogue: Catalogue;
  sampleMission: Mission;
  terrain: Terrain;
  /** Answers even where `terrain` would ask for a figure. */
  previewDem: DemPreview;
  /** Of a large map, at a level that is finer than its overview. */
  heightTile: HeightGrid;
  photoTile: PhotoTile;
  /** The risk layer on planning cells, which on a large map is rated only when it is asked for. */
  riskTile: GridShape & { classes: Uint8Array };
  /** Null where all the ground is firm. */
  surfaces: Surfaces | null;
  plan: Plan;
  layer: Layer;
  /** One decision of the mission's plan, by its index, with all its candidates. */
  decision: ExplainedDecision;
  /** Resolves when complete. A call that differs only in λ joins the search that is under way. */
  frontier: Frontier;
  bestOrder: GoalOrder;
  /** A plan for each mission, or the reason that it has none. */
  alternatives: (Plan | Refusal)[];
  /** Of a shipped pack or a folder. */
  packCard: PackCard;
  /** Walks the mission in physics, on a thread of its own, and logs the run or says why it could not. */
  rehearse: Run & { logFault?: string };
  /** As many runs as asked for, with the seeds counting up from the one given. */
  rehearseMany: SeededRun[];
  /** Rehearsals under way answer "superseded". */
  cancelRehearsals: null;
  /** One run at each λ. It can be cancelled without the other rehearsals. */
  rehearseFrontier: FrontierRun[];
  cancelFrontierRehearsal: null;
  /** As `rehearseMany`, for a comparison. Neither disturbs the other. */
  rehearseAlternative: SeededRun[];
  cancelAlternativeRehearsal: null;
  /** The newest in the log folder, newest first. */
  listLogs: LogEntry[];
  openLog: RunLog;
  refit: Refitted;
  /** Writes the log at the first path as a CSV table at the second. */
  exportLog: 'saved' | 'exists';
  exportPlan: 'saved' | 'exists';
  /** As a GeoTIFF. */
  exportLayer: 'saved' | 'exists';
  /** The last argument is for the file's outlines that name no kind of zone. */
  importPlaces: Places;
}

export type PlannerCallName = keyof typeof plannerCallSchemas;
export type PlannerArguments<Name extends PlannerCallName> = z.output<(typeof plannerCallSchemas)[Name]>;
export type PlannerResult<Name extends PlannerCallName> = PlannerResults[Name];

/**
 * What the page may ask of the planner. Each call carries the mission and the planner keeps only caches,
 * so after a restart the page simply asks again.
 */
export type PlannerCalls = {
  [Name in PlannerCallName]: (...args: PlannerArguments<Name>) => Promise<Answer<PlannerResult<Name>>>;
};

/** What the planner tells the page unasked. */
export interface PlannerEvents {
  /** A stage has begun, named for the operator: "Reading the DEM". */
  progress(stage: string): void;
  /** On a large map: the route of the newest `plan` call as the overview has it, before it is refined. */
  planDraft(line: MapPoint[]): void;
  /** The frontier of the newest `frontier` call, as far as it is known. */
  frontierProgress(frontier: Frontier): void;
  /** Runs of the newest `rehearseMany` call that have just ended, in no set order. */
  rehearsalProgress(runs: SeededRun[]): void;
  /** A run of the newest `rehearseFrontier` call has just ended. */
  frontierRehearsed(run: FrontierRun): void;
}
