import { Option, type Command } from 'commander';
import {
  EXPORT_FORMATS,
  formatOfSuffix,
  NAV2_FRAMES,
  type ExportFormat,
  type Nav2Frame,
  type Rehearsed,
} from '#app/exchange/exports.ts';
import { suffixOf } from '#app/host/fileTypes.ts';
import { MAX_GOALS, type Mission } from '#app/mission/mission.ts';
import { MAX_REHEARSALS } from '#app/mission/run.ts';
import type { Answer, LayerRequest, PlannerCalls } from '#app/planner/calls.ts';
import { RefusalError } from '#app/refusal.ts';
import { protectInputs } from '#planner-worker/exchange/saveExport.ts';
import { addMissionOptions, missionFrom, routedMissionFrom, type MissionOptions } from '../missionOptions.ts';
import { parseInteger } from '../parsers.ts';
import { printProgress, printReport } from '../report.ts';
import { controllerOption } from '../runReport.ts';

const LAYERS = ['risk', 'time', 'energy', 'round-trip', 'slope'] as const;
const ENDINGS = Object.values(EXPORT_FORMATS)
  .map(({ suffixes }) => `.${suffixes[0]}`)
  .join(', ');

interface ExportOptions extends MissionOptions {
  out: string;
  layer?: (typeof LAYERS)[number];
  toGoal?: number;
  nav2Frame?: Nav2Frame;
  runs?: number;
  controller?: string;
}

/** The one format that each of these has a meaning for. */
const OPTION_FORMATS: [option: keyof ExportOptions, flag: string, format: ExportFormat][] = [
  ['layer', '--layer', 'geotiff'],
  ['toGoal', '--to-goal', 'geotiff'],
  ['nav2Frame', '--nav2-frame', 'nav2'],
  ['runs', '--runs', 'briefing'],
  ['controller', '--controller', 'briefing'],
];

function formatOf(options: ExportOptions): ExportFormat {
  const format = formatOfSuffix(suffixOf(options.out));
  if (!format)
    throw new RefusalError('invalid-input', `The ending of --out chooses the format. Use one of ${ENDINGS}.`);
  for (const [option, flag, own] of OPTION_FORMATS) {
    if (options[option] !== undefined && own !== format)
      throw new RefusalError(
        'invalid-input',
        `${flag} is only for a file that ends in .${EXPORT_FORMATS[own].suffixes[0]}.`,
      );
  }
  if (format === 'geotiff' && !options.layer)
    throw new RefusalError('invalid-input', `Say which layer to write, with --layer ${LAYERS.join(', ')}.`);
  return format;
}

function layerRequest({ tuning }: Mission, { layer = 'risk', toGoal = 1 }: ExportOptions): LayerRequest {
  if (layer === 'risk') return { kind: 'risk', heading: 'worst' };
  if (layer === 'time') return { kind: 'route-time', admission: tuning.maxAdmission, goalIndex: toGoal - 1 };
  return { kind: layer === 'energy' ? 'return-energy' : layer };
}

function valueOf<Value>(answer: Answer<Value>): Value {
  if (answer.status === 'ok') return answer.value;
  if (answer.status === 'superseded') throw new Error('The export was cancelled.');
  throw new RefusalError(answer.reason, answer.message, answer);
}

async function rehearsed(
  calls: PlannerCalls,
  mission: Mission,
  options: ExportOptions,
): Promise<Rehearsed | undefined> {
  if (options.runs === undefined) return undefined;
  const { packController } = await import('#planner-worker/rehearsal/packController.ts');
  const controller = options.controller ?? (await packController(mission.pack));
  return {
    controller,
    runs: valueOf(await calls.rehearseMany(mission, { controller, seed: 1 }, options.runs)),
  };
}

/** It makes the very calls that the app does. */
async function exportFile(source: string, options: ExportOptions): Promise<void> {
  const { out, nav2Frame: frame = 'start' } = options;
  const format = formatOf(options);
  const mission = await (format === 'geotiff' ? missionFrom : routedMissionFrom)(source, options);
  await protectInputs(out, mission, [source, ...(options.import ?? [])]);

  const { createPlanner } = await import('#planner-worker/service/createPlanner.ts');
  let ended = 0;
  const ignore = (): void => undefined;
  const planner = createPlanner({
    progress: ignore,
    planDraft: ignore,
    frontierProgress: ignore,
    frontierRehearsed: ignore,
    rehearsalProgress: (runs) => printProgress(`${(ended += runs.length)} of ${options.runs ?? 0} runs`),
  });
  const { calls } = planner;
  try {
    if (format === 'geotiff')
      valueOf(await calls.exportLayer(mission, layerRequest(mission, options), out, 'replace'));
    else {
      const request =
        format === 'briefing'
          ? { format, rehearsed: await rehearsed(calls, mission, options) }
          : format === 'nav2'
            ? { format, frame }
            : { format };
      valueOf(await calls.exportPlan(mission, request, out, 'replace'));
    }
  } finally {
    await planner.dispose();
  }
  printReport({
    json: { status: 'exported', format, path: out },
    text: `Wrote ${out} (${EXPORT_FORMATS[format].name})`,
  });
}

export function addExportCommand(program: Command): void {
  addMissionOptions(
    program.command('export').description('write a route, a layer or a briefing for other tools'),
  )
    .requiredOption('--out <FILE>', `its ending chooses the format: ${ENDINGS}`)
    .addOption(new Option('--layer <LAYER>', 'for a GeoTIFF').choices(LAYERS))
    .option(
      '--to-goal <N>',
      'the goal that the time layer leads to (default: 1)',
      parseInteger(1, MAX_GOALS + 1),
    )
    .addOption(
      new Option('--nav2-frame <FRAME>', "where Nav2's map frame lies (default: start)").choices(NAV2_FRAMES),
    )
    .option('--runs <N>', 'for a briefing: rehearse this many times first', parseInteger(1, MAX_REHEARSALS))
    .addOption(controllerOption('by-pack'))
    .action(exportFile);
}
