import type { Command } from 'commander';
import type { Frontier } from '#app/planner/plan.ts';
import { toWattHours } from '#app/robot/battery.ts';
import { withCaveats } from '../caveats.ts';
import { addMissionOptions, type MissionOptions } from '../missionOptions.ts';
import { loadMissionScene } from '../missionScene.ts';
import { deliverReport, formatTable } from '../report.ts';

function describe({ admission, base, points }: Frontier, isUnresolved: boolean): string {
  const rows = points.map(({ lambda, lengthM, timeS, energyJ }) => [
    String(Number(lambda.toPrecision(4))),
    lengthM.toFixed(3),
    timeS.toFixed(3),
    toWattHours(energyJ).toFixed(4),
  ]);
  const flag = isUnresolved ? ', on unresolved ground' : '';
  const table = formatTable([['λ', 'length (m)', 'time (s)', 'energy (Wh)'], ...rows]);
  return `Energy against ${base} at the ${admission} admission level${flag}\n${table}`;
}

export function addFrontierCommand(program: Command): void {
  addMissionOptions(
    program.command('frontier').description('list every supported trade of time or length for energy'),
  )
    .option('--out <FILE>', 'also write the JSON to a file')
    .action(async (source: string, options: MissionOptions & { out?: string }) => {
      const { mission, pipeline, job, scene } = await loadMissionScene(source, options);
      const { frontierProblem } = await import('#planner-worker/frontier/frontierProblem.ts');
      const { traceFrontier } = await import('#planner-worker/frontier/traceFrontier.ts');
      const { planMission } = await import('#planner-worker/planning/planMission.ts');
      const { withProvedPasses } = await import('#planner-worker/regional/overviewWays.ts');
      const proved = await withProvedPasses(
        scene,
        async () => (await planMission(pipeline, job, scene, mission)).plan,
      );
      const problem = await frontierProblem(pipeline, job, proved, mission);
      const frontier = [...traceFrontier(problem)].reduce((_, latest) => latest);
      const unresolved = scene.terrain.unresolved.includes(1);
      await deliverReport(
        withCaveats({ json: { ...frontier, unresolved }, text: describe(frontier, unresolved) }, scene),
        options.out,
      );
    });
}
