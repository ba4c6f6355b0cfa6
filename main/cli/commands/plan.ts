import type { Command } from 'commander';
import { mapToDem } from '#app/geometry/frames.ts';
import type { Plan } from '#app/planner/plan.ts';
import { formatEnergy } from '#app/robot/battery.ts';
import { isUnresolvedAt } from '#app/terrain/terrain.ts';
import type { Scene } from '#planner-worker/planning/scene.ts';
import { withCaveats } from '../caveats.ts';
import { addMissionOptions, type MissionOptions } from '../missionOptions.ts';
import { loadMissionScene } from '../missionScene.ts';
import { deliverReport } from '../report.ts';

function toJson({ terrain, pack }: Scene, { route, decisions, ...totals }: Plan): object {
  const { frame } = terrain;
  return {
    status: 'planned',
    pack: pack.card.name,
    ...totals,
    localGoals: decisions.map(({ target, goalIndex, rule, admission, leg }) => ({
      ...mapToDem(frame, target),
      goalIndex,
      rule,
      admission,
      ...leg,
      unresolved: isUnresolvedAt(terrain, target),
    })),
    route: route.map((point) => {
      const { x, y } = mapToDem(frame, point);
      return [x, y, frame.datumM + point.zM];
    }),
  };
}

function describe({ pack }: Scene, plan: Plan): string {
  const flags = [
    plan.highRiskM > 0 ? `${plan.highRiskM.toFixed(1)} m of high-risk ground` : '',
    plan.unresolvedM > 0
      ? `${plan.unresolvedM.toFixed(1)} m unresolved (the DEM is too coarse to show rocks)`
      : '',
  ];
  return [
    `Route      ${plan.lengthM.toFixed(1)} m by ${plan.decisions.length} decisions`,
    `Time       ${plan.timeS.toFixed(1)} s`,
    `Energy     ${formatEnergy(plan.energyJ)}`,
    `Admission  ${[plan.admission, ...flags].filter(Boolean).join(', ')}`,
    `Arrival    ${(100 * plan.arrivalProbability).toFixed(1)}%${plan.unresolvedM > 0 ? ' with rocks unseen' : ''}, by the ${pack.card.basis} of the ${pack.card.name} pack`,
  ].join('\n');
}

export function addPlanCommand(program: Command): void {
  addMissionOptions(program.command('plan').description('plan a route from a start through its goals'))
    .option('--out <FILE>', 'also write the JSON to a file')
    .action(async (source: string, options: MissionOptions & { out?: string }) => {
      const loaded = await loadMissionScene(source, options);
      const { mission, given, pipeline, job, scene } = loaded;
      const { planMission } = await import('#planner-worker/planning/planMission.ts');
      const { plan } = await planMission(pipeline, job, scene, mission);
      const battery = await (await import('../batteryReport.ts')).batteryReport(loaded, plan);
      const { lambda } = mission.tuning;
      const raised = lambda > given.tuning.lambda ? [`Raised λ   to ${lambda}, to save charge`] : [];
      const text = [describe(scene, plan), battery.text, ...raised].join('\n');
      await deliverReport(
        withCaveats({ json: { ...toJson(scene, plan), lambda, battery: battery.json }, text }, scene),
        options.out,
      );
    });
}
