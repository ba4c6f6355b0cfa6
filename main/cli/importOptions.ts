import { Option, type Command } from 'commander';
import { countPlaces, OUTLINE_KINDS, withPlaces, type OutlineKind } from '#app/exchange/places.ts';
import type { Mission } from '#app/mission/mission.ts';
import { printProgress } from './report.ts';

export interface ImportOptions {
  import?: string[];
  zoneKind?: OutlineKind;
}

function zoneKindOption(): Option {
  return new Option('--zone-kind <KIND>', 'for imported outlines that do not say what they are').choices(
    OUTLINE_KINDS,
  );
}

export function addImportOptions(command: Command): Command {
  return command
    .option(
      '--import <FILE>',
      'goals and zones from GeoJSON, KML, KMZ, GPX or CSV; may be repeated',
      (path, earlier?: string[]) => [...(earlier ?? []), path],
    )
    .addOption(zoneKindOption());
}

/** The files' goals replace the mission's own, as `--goal` does, and their zones are added to its own. */
export async function withImports(
  base: Mission,
  { import: paths = [], zoneKind }: ImportOptions,
): Promise<Mission> {
  if (paths.length === 0) return base;
  const { loadTerrain } = await import('#planner-worker/dem/loadTerrain.ts');
  const { importPlaces } = await import('#planner-worker/exchange/importPlaces.ts');
  const terrain = await loadTerrain(base.terrain);
  let mission = base;
  let hasGoals = false;
  for (const path of paths) {
    const places = await importPlaces(terrain, path, zoneKind);
    printProgress([`Imported ${countPlaces(places)}.`, ...places.notes].join(' '));
    mission = withPlaces(mission, places, hasGoals ? 'add' : 'replace');
    hasGoals ||= places.goals.length > 0;
  }
  return mission;
}
