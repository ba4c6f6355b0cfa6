import type { Command } from 'commander';
import { mapToDem } from '#app/geometry/frames.ts';
import { MAX_REHEARSALS, MAX_SEED, type SeededRun } from '#app/mission/run.ts';
import { runStatistics } from '#app/mission/runStatistics.ts';
import { addMissionOptions, type MissionOptions } from '../missionOptions.ts';
import { loadMissionScene } from '../missionScene.ts';
import { parseInteger } from '../parsers.ts';
import { deliverReport, printProgress } from '../report.ts';
import { controllerOption, describeRuns } from '../runReport.ts';

const MOST_FAILURES_LISTED = 10;

interface SimulateOptions extends MissionOptions {
  controller: string;
  runs: number;
  seed?: number;
  out?: string;
  log?: string;
}

async function simulate(source: string, options: SimulateOptions): Promise<void> {
  const { controller, runs: count, seed = count === 1 ? 0 : 1 } = options;
  const { mission, pipeline, job, scene } = await loadMissionScene(source, options);
  const { planMission } = await import('#planner-worker/planning/planMission.ts');
  const { describePoint } = await import('#planner-worker/planning/waypoints.ts');
  const { rehearse, rehearseMany } = await import('#planner-worker/rehearsal/rehearse.ts');
  const { plan } = await planMission(pipeline, job, scene, mission);
  const planned = { mission, scene, plan };

  const runs: SeededRun[] = [];
  if (options.log !== undefined) {
    const { logRehearsal } = await import('#planner-worker/logs/logRehearsal.ts');
    const first = { controller, seed };
    const run = await rehearse(planned, first);
    await logRehearsal(options.log, planned, first, run);
    const { outcome, timeS, lengthM, energyJ, nonFootContact, end } = run;
    runs.push({ outcome, timeS, lengthM, energyJ, nonFootContact, end, seed });
  }
  let ended = runs.length;
  const rest = await rehearseMany(planned, { controller, seed: seed + ended }, count - ended, {
    onResult: (batch) => count > 1 && printProgress(`${(ended += batch.length)} of ${count} runs`),
  });
  runs.push(...rest);

  const statistics = runStatistics(runs);
  const { lengthM, timeS, energyJ } = plan;
  const json = {
    status: 'simulated',
    controller,
    planned: { lengthM, timeS, energyJ },
    statistics,
    runs: runs.map((run) => ({ ...run, end: mapToDem(scene.terrain.frame, run.end) })),
  };
  const text = [
    `Planned    ${lengthM.toFixed(1)} m, ${timeS.toFixed(1)} s, ${(energyJ / 3600).toFixed(2)} Wh`,
    describeRuns(statistics),
    ...runs
      .filter(({ outcome }) => outcome !== 'arrived')
      .slice(0, MOST_FAILURES_LISTED)
      .map(
        (run) =>
          `Seed ${run.seed}: ${run.outcome} at ${describePoint(scene.terrain, run.end)}, after ${run.timeS.toFixed(1)} s`,
      ),
  ];
  await deliverReport({ json, text: text.join('\n') }, options.out);
}

export function addSimulateCommand(program: Command): void {
  addMissionOptions(program.command('simulate').description('walk a mission with a legged Go2 in physics'))
    .addOption(controllerOption())
    .option('--runs <N>', 'how many times', parseInteger(1, MAX_REHEARSALS), 1)
    .option(
      '--seed <N>',
      'of the first run; 0 walks the DEM as it is, others add survey errors (default: 0 for one run, else 1)',
      parseInteger(0, MAX_SEED),
    )
    .option('--log <FILE>', 'record the first run as MCAP')
    .option('--out <FILE>', 'also write the JSON to a file')
    .action(simulate);
}
