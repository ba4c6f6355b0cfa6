import { InvalidArgumentError, Option, type Command } from 'commander';
import { toRad } from '#app/geometry/angles.ts';
import { demToMap, type DemPoint } from '#app/geometry/frames.ts';
import { MAX_SEED } from '#app/mission/run.ts';
import { RefusalError } from '#app/refusal.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import {
  FIRMWARES,
  LASTING_FAULTS,
  SUDDEN_FAULTS,
  type Fault,
  type Firmware,
} from '#simulator/emulator/faults.ts';
import { addLoadOptions } from '../batteryOptions.ts';
import { withCaveats } from '../caveats.ts';
import { addDemOptions, missionFrom, type MissionOptions } from '../missionOptions.ts';
import { collectPoints, parseInteger, parseNumber, parsePoint } from '../parsers.ts';
import { printProgress, printReport } from '../report.ts';
import { DDS_DOMAINS, parseDdsDomain, robotPortOption } from '../robotOptions.ts';
import { controllerOption } from '../runReport.ts';
import { addSurfaceOptions } from '../surfaceOptions.ts';
import { untilInterrupted } from '../untilInterrupted.ts';

const FAULTS = { ...LASTING_FAULTS, ...SUDDEN_FAULTS };
const OBSTACLE = { radiusM: 0.3, heightM: 0.5 };
const LATEST_FAULT_S = 86_400;

interface TimedFault {
  fault: Fault;
  atS: number;
}

interface EmulateOptions extends MissionOptions {
  port: number;
  dds?: number | true;
  controller: string;
  firmware: Firmware;
  battery?: number;
  drift: boolean;
  seed: number;
  obstacle?: DemPoint[];
  fault?: TimedFault[];
}

function collectFaults(text: string, earlier: TimedFault[] = []): TimedFault[] {
  const [name, at = '0'] = text.split('@') as [string, string?];
  if (!Object.hasOwn(FAULTS, name))
    throw new InvalidArgumentError(`The faults are ${Object.keys(FAULTS).join(', ')}.`);
  return [...earlier, { fault: name as Fault, atS: parseInteger(0, LATEST_FAULT_S)(at) }];
}

async function emulate(source: string, options: EmulateOptions): Promise<void> {
  const { port, firmware, seed } = options;
  const mission = await missionFrom(source, { ...options, charge: options.battery });
  const { start, terrain: terrainSource, surfaces: layers } = mission;
  if (!start) throw new RefusalError('invalid-input', 'There is no start. Give one with --start X,Y.');
  const { Pipeline } = await import('#planner-worker/planning/Pipeline.ts');
  const { loadController } = await import('#simulator/controller/controller.ts');
  const { loadOf } = await import('#simulator/emulator/EmulatedGo2.ts');
  const { startEmulator } = await import('#simulator/emulator/startEmulator.ts');
  const { walkedTerrain } = await import('#planner-worker/regional/walkedTerrain.ts');
  const { terrain, surfaces } = await new Pipeline().land({ timingsMs: {} }, terrainSource, layers);
  const { xM, yM } = demToMap(terrain.frame, start);
  if (cellAt(terrain, xM, yM) < 0) {
    throw new RefusalError(
      'off-map',
      `The start ${start.x},${start.y} is off the map. Give it in the DEM's own coordinates.`,
    );
  }

  const ddsDomain = options.dds === true ? DDS_DOMAINS.loopback : options.dds;
  const emulator = await startEmulator({
    terrain: await walkedTerrain(terrain, { xM, yM }),
    surfaces,
    port,
    ddsDomain,
    firmware,
    seed,
    ...loadOf(mission),
    controller: await loadController(options.controller),
    start: { xM, yM, yawRad: toRad(start.headingDeg) },
    drift: options.drift ? undefined : { distanceShare: 0, degPerMinute: 0 },
    obstacles: options.obstacle?.map((point) => ({ ...demToMap(terrain.frame, point), ...OBSTACLE })),
  });
  for (const { fault, atS } of options.fault ?? []) {
    setTimeout(() => {
      emulator.startFault(fault);
      printProgress(`Fault: ${FAULTS[fault]}.`);
    }, 1000 * atS).unref();
  }
  const interrupted = untilInterrupted();
  const overDds = ddsDomain === undefined ? '' : `, and in DDS domain ${ddsDomain}`;
  const report = {
    json: { status: 'emulating', url: emulator.url, ddsDomain },
    text: `An emulated Go2 is listening at ${emulator.url}${overDds} (Ctrl+C stops it)`,
  };
  printReport(withCaveats(report, { terrain }));
  await interrupted;
  await emulator.close();
}

export function addEmulateCommand(program: Command): void {
  const faultList = Object.entries(FAULTS).map(([name, effect]) => `  ${name.padEnd(17)}${effect}`);
  const command = program
    .command('emulate')
    .description('run a Go2 in physics behind the protocols of a real one, on loopback')
    .argument('<DEM>', 'a DEM, a mission file, or a sample such as sample:crater-field')
    .option('--start <X,Y>', "where the robot stands, in the DEM's own coordinates", parsePoint)
    .option('--heading <DEG>', 'which way it faces, counter-clockwise from east (default: 0)', parseNumber)
    .addOption(robotPortOption())
    .option('--dds [DOMAIN]', "also speak the SDK's topics over DDS (default domain: 1)", parseDdsDomain)
    .addOption(controllerOption())
    .addOption(new Option('--firmware <MODE>', 'the motion mode').choices(FIRMWARES).default('mcf'))
    .option('--battery <PERCENT>', 'the charge to begin with (default: 100)', parseNumber)
    .option('--no-drift', 'keep the odometry from drifting by 2% of distance and 1° a minute')
    .option(
      '--seed <N>',
      "picks the sensors' noise and where the odometry begins",
      parseInteger(0, MAX_SEED),
      0,
    )
    .option('--obstacle <X,Y>', 'a boulder that the DEM lacks; may be repeated', collectPoints)
    .option('--fault <NAME[@S]>', 'switch a fault on, S seconds from now; may be repeated', collectFaults)
    .addHelpText('after', `\nFaults:\n${faultList.join('\n')}`);
  addSurfaceOptions(addDemOptions(addLoadOptions(command))).action(emulate);
}
