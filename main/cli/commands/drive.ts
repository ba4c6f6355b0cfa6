import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { STRETCH_KINDS, type StretchKind } from '#app/drive/preflight.ts';
import { mapToDem } from '#app/geometry/frames.ts';
import { linkSettingsSchema } from '#app/link/settings.ts';
import { formatEnergy } from '#app/robot/battery.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { describeAssumptions, withCaveats } from '../caveats.ts';
import { addMissionOptions, type MissionOptions } from '../missionOptions.ts';
import { loadMissionScene } from '../missionScene.ts';
import { parseNumber } from '../parsers.ts';
import { printProgress, printReport } from '../report.ts';

/** Apart from a refusal's 1: the robot set off, and did not arrive. */
const EXIT_NOT_ARRIVED = 2;

interface DriveOptions extends MissionOptions {
  robot: string;
  yes?: boolean;
  log?: string;
  approve?: StretchKind[];
  profile?: string;
  speed?: number;
  returnOnLowBattery?: boolean;
}

async function drive(source: string, options: DriveOptions): Promise<void> {
  const { robot: url, profile, speed, returnOnLowBattery: mayReturn, approve: approved = [] } = options;
  const wanted = { url, profile, caps: { forwardMps: speed } };
  const link = parseOrRefuse(linkSettingsSchema, wanted, 'invalid-input', 'The command line');
  // A mission with no route is refused as `plan` refuses it, before any robot is spoken to.
  const { mission, given, pipeline, job, scene } = await loadMissionScene(source, {
    ...options,
    out: options.log,
  });
  const { planMission } = await import('#planner-worker/planning/planMission.ts');
  await planMission(pipeline, job, scene, mission);
  // The report comes too late for these.
  describeAssumptions(scene.terrain.assumptions ?? []).forEach(printProgress);

  const { driveAlone } = await import('../../drive/driveAlone.ts');
  const logPath = options.log === undefined ? undefined : resolve(options.log);
  const errand = { mission: given, link, approved, mayReturn, settings: { logPath } };
  const { outcome, message, status } = await driveAlone(errand, options.yes === true, printProgress);

  const { placement, progress } = status;
  const { lengthM = 0, timeS = 0, energyJ = 0 } = status.summary ?? progress?.actual ?? {};
  const json = {
    status: 'driven',
    outcome,
    message,
    timeS,
    energyJ,
    lengthM,
    predicted: progress?.predicted,
    end: placement && mapToDem(scene.terrain.frame, placement.pose),
    uncertaintyM: placement?.uncertaintyM,
    batteryLeftJ: status.battery?.availableJ,
    log: status.logPath,
  };
  const text = [
    `Outcome    ${outcome}${message ? `: ${message}` : ''}`,
    `Walked     ${lengthM.toFixed(1)} m, ${timeS.toFixed(1)} s, ${formatEnergy(energyJ)}`,
    `Log        ${status.logPath ?? 'none'}`,
  ];
  printReport(withCaveats({ json, text: text.join('\n') }, scene));
  if (outcome !== 'arrived') process.exitCode = EXIT_NOT_ARRIVED;
}

export function addDriveCommand(program: Command): void {
  addMissionOptions(program.command('drive').description('walk a mission with a real or an emulated Go2'))
    .requiredOption('--robot <URL>', 'its rosbridge, bridge or emulator, such as ws://127.0.0.1:9090')
    .option('--yes', 'confirm the start; without it, only the pre-flight checks are run')
    .addOption(
      new Option('--approve <KIND...>', 'approve the stretches of this kind on the route').choices(
        STRETCH_KINDS,
      ),
    )
    .option('--log <FILE>', 'where to write the run as MCAP (default: the log folder)')
    .addOption(
      new Option('--profile <NAME>', 'the messages it speaks (default: unitree)').choices([
        'unitree',
        'ros2',
      ]),
    )
    .option('--speed <MPS>', 'the cap on walking speed (default: 0.6)', parseNumber)
    .option('--return-on-low-battery', 'walk home from the point of no return, and not just stop there')
    .action(drive);
}
