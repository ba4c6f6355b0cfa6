import { resolve } from 'node:path';
import type { Command } from 'commander';
import { MISSION_EXTENSION } from '#app/host/calls.ts';
import { RefusalError } from '#app/refusal.ts';
import { protectInputs } from '#planner-worker/exchange/saveExport.ts';
import { isMissionPath, writeMissionFile } from '#planner-worker/files/missionFile.ts';
import { addMissionOptions, missionFrom, type MissionOptions } from '../missionOptions.ts';
import { printReport } from '../report.ts';

async function importFiles(
  source: string,
  files: string[],
  options: MissionOptions & { out?: string },
): Promise<void> {
  const { out } = options;
  if (out !== undefined && !isMissionPath(out))
    throw new RefusalError('invalid-input', `A mission's file name must end in ${MISSION_EXTENSION}.`);
  const paths = [...files, ...(options.import ?? [])];
  const mission = await missionFrom(source, { ...options, import: paths });
  if (out !== undefined) {
    await protectInputs(out, mission, paths);
    await writeMissionFile(resolve(out), mission);
  }
  const { start, goals, zones } = mission;
  const lines = [
    ...(start ? [['Start', `${start.x},${start.y}`, `facing ${start.headingDeg}°`]] : []),
    ...goals.map(({ x, y, name, headingDeg, waitS }, index) => [
      `Goal ${index + 1}`,
      `${x},${y}`,
      name && JSON.stringify(name),
      headingDeg === undefined ? '' : `facing ${headingDeg}°`,
      waitS ? `waits ${waitS} s` : '',
    ]),
    ...zones.map(({ kind, name, polygon }) => [
      'Zone',
      kind,
      name && JSON.stringify(name),
      `${polygon.length} corners`,
    ]),
    ...(out === undefined ? [] : [['Saved', out]]),
  ];
  printReport({
    json: { status: 'imported', start, goals, zones },
    text: lines.map(([heading, ...rest]) => heading.padEnd(11) + rest.filter(Boolean).join('  ')).join('\n'),
  });
}

export function addImportCommand(program: Command): void {
  addMissionOptions(
    program.command('import').description('read goals and zones into a mission, and list them'),
  )
    .argument('<FILE...>', 'GeoJSON, KML, KMZ, GPX or CSV')
    .option('--out <MISSION>', 'save the mission')
    .action(importFiles);
}
