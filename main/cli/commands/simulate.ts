import type { Command } from 'commander';
import { mapToDem } from '#app/geometry/frames.ts';
import { MAX_REHEARSALS, MAX_SEED, type Rehearsal, type SeededRun } from '#app/mission/run.ts';
import { runStatistics } from '#app/mission/runStatistics.ts';
import { errorMessage } from '#app/refusal.ts';
import { formatEnergy } from '#app/robot/battery.ts';
import type { Planned } from '#planner-worker/rehearsal/rehearse.ts';
import { UNSEEN_ROCKS, withCaveats } from '../caveats.ts';
import { addMissionOptions, type MissionOptions } from '../missionOptions.ts';
import { loadMissionScene } from '../missionScene.ts';
import { parseInteger } from '../parsers.ts';
import { deliverReport, printProgress } from '../report.ts';
import { controllerOption, describeRuns } from '../runReport.ts';

const MOST_FAILURES_LISTED = 10;

interface SimulateOptions extends MissionOptions {
  controller?: string;
  runs: number;
  seed?: number;
  out?: string;
  log?: string;
}

/** A log that was asked for by name must be written. Any other is not worth losing the run for. */
async function loggedRun(
  planned: Planned,
  rehearsal: Rehearsal,
  path?: string,
): Promise<{ first: SeededRun; log: string | null }> {
  const { rehearse } = await import('#planner-worker/rehearsal/rehearse.ts');
  const { newLogPath } = await import('#planner-worker/logs/logFolder.ts');
  const { logRehearsal } = await import('#planner-worker/logs/logRehearsal.ts');
  const run = await rehearse(planned, rehearsal);
  const { outcome, timeS, lengthM, energyJ, nonFootContact, end } = run;
  const first = { outcome, timeS, lengthM, energyJ, nonFootContact, end, seed: rehearsal.seed };
  const log = path ?? newLogPath('rehearsal', planned.mission.name);
  try {
    await logRehearsal(log, planned, rehearsal, run);
    return { first, log };
  } catch (error) {
    if (path !== undefined) throw error;
    printProgress(errorMessage(error));
    return { first, log: null };
  }
}

async function simulate(source: string, options: SimulateOptions): Promise<void> {
  const { runs: count, seed = count === 1 ? 0 : 1 } = options;
  const { mission, pipeline, job, scene } = await loadMissionScene(source, options);
  const { planMission } = await import('#planner-worker/planning/planMission.ts');
  const { describePoint } = await import('#planner-worker/planning/waypoints.ts');
  const { rehearseMany } = await import('#planner-worker/rehearsal/rehearse.ts');
  const { packController } = await import('#planner-worker/rehearsal/packController.ts');
  const controller = options.controller ?? (await packController(mission.pack));
  const { plan } = await planMission(pipeline, job, scene, mission);
  const planned = { mission, scene, plan };

  const { first, log } = await loggedRun(planned, { controller, seed }, options.log);
  let ended = 1;
  const rest = await rehearseMany(planned, { controller, seed: seed + 1 }, count - 1, {
    onResult: (batch) => printProgress(`${(ended += batch.length)} of ${count} runs`),
  });
  const runs = [first, ...rest];

  const statistics = runStatistics(runs);
  const { lengthM, timeS, energyJ, unresolvedM } = plan;
  const json = {
    status: 'simulated',
    controller,
    planned: { lengthM, timeS, energyJ, unresolvedM },
    statistics,
    log,
    runs: runs.map((run) => ({ ...run, end: mapToDem(scene.terrain.frame, run.end) })),
  };
  const text = [
    `Planned    ${lengthM.toFixed(1)} m, ${timeS.toFixed(1)} s, ${formatEnergy(energyJ)}`,
    describeRuns(statistics),
    ...(unresolvedM > 0 ? [`Unresolved ${unresolvedM.toFixed(1)} m: ${UNSEEN_ROCKS}`] : []),
    ...(log ? [`Log        ${log}`] : []),
    ...runs
      .filter(({ outcome }) => outcome !== 'arrived')
      .slice(0, MOST_FAILURES_LISTED)
      .map(
        (run) =>
          `Seed ${run.seed}: ${run.outcome} at ${describePoint(scene.terrain, run.end)}, after ${run.timeS.toFixed(1)} s`,
      ),
  ];
  await deliverReport(withCaveats({ json, text: text.join('\n') }, scene), options.out);
}

export function addSimulateCommand(program: Command): void {
  addMissionOptions(program.command('simulate').description('walk a mission with a legged Go2 in physics'))
    .addOption(controllerOption('by-pack'))
    .option('--runs <N>', 'how many times', parseInteger(1, MAX_REHEARSALS), 1)
    .option(
      '--seed <N>',
      'of the first run; 0 walks the DEM as it is, others add survey errors (default: 0 for one run, else 1)',
      parseInteger(0, MAX_SEED),
    )
    .option('--log <FILE>', 'where to log the first run (default: the folder of logs)')
    .option('--out <FILE>', 'also write the JSON to a file')
    .action(simulate);
}
