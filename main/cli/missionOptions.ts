import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import type { DemPoint } from '#app/geometry/frames.ts';
import {
  missionSchema,
  NAVIGATORS,
  type Mission,
  type TerrainSource,
  type Tuning,
} from '#app/mission/mission.ts';
import { ADMISSION_LEVELS } from '#app/planner/risk.ts';
import { RefusalError } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { isMissionPath, readMissionFile } from '#planner-worker/files/missionFile.ts';
import { addBatteryOptions, batteryFrom, type BatteryOptions } from './batteryOptions.ts';
import { addImportOptions, withImports, type ImportOptions } from './importOptions.ts';
import { collectPoints, parseNumber, parsePoint } from './parsers.ts';
import { addSurfaceOptions, surfacesFrom, type SurfaceOptions } from './surfaceOptions.ts';

const SAMPLE_PREFIX = 'sample:';

export interface DemOptions {
  cellSize?: number;
  zScale?: number;
  zOffset?: number;
}

export interface TuningOptions extends Partial<Omit<Tuning, 'surchargeS'>> {
  pack?: string;
  surcharge?: number;
}

export interface MissionOptions
  extends BatteryOptions, DemOptions, ImportOptions, SurfaceOptions, TuningOptions {
  start?: DemPoint;
  heading?: number;
  goal?: DemPoint[];
  navigator?: string;
}

export function addDemOptions(command: Command): Command {
  return command
    .option('--cell-size <M>', 'the side of a cell in metres, for a DEM that does not say', parseNumber)
    .option('--z-scale <S>', 'metres for one stored height unit', parseNumber)
    .option('--z-offset <M>', 'the elevation of a stored 0, in metres', parseNumber);
}

export function addTuningOptions(command: Command): Command {
  return command
    .option('--pack <NAME|DIR>', 'what is known of the walking controller (default: blind)')
    .option('--lambda <L>', 'the weight of energy (default: 1)', parseNumber)
    .addOption(
      new Option('--base <BASE>', 'what energy is traded against (default: time)').choices([
        'time',
        'length',
      ]),
    )
    .option(
      '--high-failure <P>',
      'a failure probability above this is high risk (default: 0.05)',
      parseNumber,
    )
    .option(
      '--prohibited-failure <P>',
      'a failure probability above this is prohibited (default: 0.4)',
      parseNumber,
    )
    .option('--contact <P>', 'a contact probability above this is contact risk (default: 0.2)', parseNumber)
    .option('--surcharge <S>', 'seconds added for contact risk (default: 2)', parseNumber)
    .addOption(
      new Option('--max-admission <LEVEL>', 'the riskiest level to use (default: high)').choices(
        ADMISSION_LEVELS,
      ),
    )
    .addOption(
      new Option('--high-risk-rule <RULE>', 'how to cross high risk (default: fewest-metres)').choices([
        'fewest-metres',
        'cheapest',
      ]),
    )
    .option('--move-energy-weight <W>', "roadmap: the weight of a move's energy (default: 5)", parseNumber)
    .option('--move-time-weight <W>', "roadmap: the weight of a move's time (default: 5)", parseNumber)
    .option('--move-risk-weight <W>', "roadmap: the weight of a move's risk (default: 100)", parseNumber)
    .option('--move-risk-threshold <P>', 'roadmap: a riskier move is blocked (default: 0.5)', parseNumber);
}

/** The argument and options that `plan` and the commands built on it share. */
export function addMissionOptions(command: Command): Command {
  command
    .argument(
      '<DEM>',
      `a terrain file (GeoTIFF, or another format that inspect lists), a mission file, or ${SAMPLE_PREFIX}ID such as ${SAMPLE_PREFIX}crater-field`,
    )
    .option('--start <X,Y>', "where the robot stands, in the DEM's own coordinates", parsePoint)
    .option('--heading <DEG>', 'which way it faces, counter-clockwise from east (default: 0)', parseNumber)
    .option('--goal <X,Y>', 'a goal; give several to visit them in order', collectPoints)
    .addOption(new Option('--navigator <N>', 'how the way is chosen (default: tiered)').choices(NAVIGATORS));
  return addSurfaceOptions(addDemOptions(addBatteryOptions(addTuningOptions(addImportOptions(command)))));
}

/** Drops what the user did not give, so that it does not hide what a mission file says. */
function given<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== undefined),
  ) as Partial<Values>;
}

function withDemOptions(terrain: TerrainSource, { cellSize, zScale, zOffset }: DemOptions): TerrainSource {
  return { ...terrain, ...given({ cellSizeM: cellSize, zScale, zOffsetM: zOffset }) };
}

async function baseMission(source: string): Promise<Mission> {
  if (isMissionPath(source)) return readMissionFile(source);
  if (!source.startsWith(SAMPLE_PREFIX))
    return missionSchema.parse({ terrain: { kind: 'file', path: resolve(source) } });
  const { sampleMission } = await import('#planner-worker/dem/sampleTerrain.ts');
  return sampleMission(source.slice(SAMPLE_PREFIX.length));
}

export function tuningFrom(options: TuningOptions): Partial<Tuning> {
  const { lambda, base, highFailure, prohibitedFailure, contact, maxAdmission, highRiskRule } = options;
  const { moveEnergyWeight, moveTimeWeight, moveRiskWeight, moveRiskThreshold } = options;
  const surchargeS = options.surcharge;
  return given({
    lambda,
    base,
    highFailure,
    prohibitedFailure,
    contact,
    surchargeS,
    maxAdmission,
    highRiskRule,
    moveEnergyWeight,
    moveTimeWeight,
    moveRiskWeight,
    moveRiskThreshold,
  });
}

/** The mission that a command line describes. Options replace what a mission file or a sample says. */
export async function missionFrom(source: string, options: MissionOptions): Promise<Mission> {
  const stored = await baseMission(source);
  const base = await withImports({ ...stored, terrain: withDemOptions(stored.terrain, options) }, options);
  const start = options.start ?? base.start;
  const mission = {
    ...base,
    ...given({ pack: options.pack, navigator: options.navigator, goals: options.goal }),
    surfaces: surfacesFrom(options) ?? base.surfaces,
    start: start && { ...base.start, ...start, ...given({ headingDeg: options.heading }) },
    payloadKg: options.payload ?? base.payloadKg,
    battery: { ...base.battery, ...given(batteryFrom(options)) },
    tuning: { ...base.tuning, ...tuningFrom(options) },
  };
  return parseOrRefuse(missionSchema, mission, 'invalid-input', 'The command line');
}

/** As `missionFrom`, for a command that needs somewhere to go. */
export async function routedMissionFrom(source: string, options: MissionOptions): Promise<Mission> {
  const mission = await missionFrom(source, options);
  if (!mission.start)
    throw new RefusalError('invalid-input', 'There is no start. Give one with --start X,Y.');
  if (mission.goals.length === 0)
    throw new RefusalError('invalid-input', 'There is no goal. Give one with --goal X,Y.');
  return mission;
}
