import type { Command } from 'commander';
import { formatOfSuffix } from '#app/exchange/exports.ts';
import { mapToDem } from '#app/geometry/frames.ts';
import { suffixOf } from '#app/host/fileTypes.ts';
import type { Plan } from '#app/planner/plan.ts';
import { formatEnergy } from '#app/robot/battery.ts';
import { isUnresolvedAt } from '#app/terrain/terrain.ts';
import type { Journey } from '#planner-worker/exchange/write/journey.ts';
import type { Scene } from '#planner-worker/planning/scene.ts';
import { writeWhole } from '#simulator/node/files.ts';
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

/** Whether the file's ending names a format for routes, in which it has then been written. */
async function wroteRoute(path: string, journey: Journey): Promise<boolean> {
  const format = formatOfSuffix(suffixOf(path));
  if (format === undefined || format === 'briefing' || format === 'geotiff') return false;
  const { routeText } = await import('#planner-worker/exchange/write/routeText.ts');
  await writeWhole(path, routeText(journey, format === 'nav2' ? { format, frame: 'start' } : { format }));
  return true;
}

export function addPlanCommand(program: Command): void {
  addMissionOptions(program.command('plan').description('plan a route from a start through its goals'))
    .option(
      '--out <FILE>',
      'also write the JSON to a file, or the route to a .geojson, .gpx, .kml, .csv or .yaml',
    )
    .action(async (source: string, options: MissionOptions & { out?: string }) => {
      const loaded = await loadMissionScene(source, options);
      const { mission, given, pipeline, job, scene } = loaded;
      const { planMission } = await import('#planner-worker/planning/planMission.ts');
      const { plan } = await planMission(pipeline, job, scene, mission);
      const battery = await (await import('../batteryReport.ts')).batteryReport(loaded, plan);
      const { lambda } = mission.tuning;
      const raised = lambda > given.tuning.lambda ? [`Raised λ   to ${lambda}, to save charge`] : [];
      const text = [describe(scene, plan), battery.text, ...raised].join('\n');
      const { out } = options;
      const isRoute = out !== undefined && (await wroteRoute(out, { mission, terrain: scene.terrain, plan }));
      await deliverReport(
        withCaveats({ json: { ...toJson(scene, plan), lambda, battery: battery.json }, text }, scene),
        isRoute ? undefined : out,
      );
    });
}
