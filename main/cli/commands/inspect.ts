import type { Command } from 'commander';
import type { DemPoint } from '#app/geometry/frames.ts';
import { RefusalError } from '#app/refusal.ts';
import type { DemFacts, Probe } from '#planner-worker/dem/inspectDem.ts';
import { describeAssumptions } from '../caveats.ts';
import { addDemOptions, missionFrom, type DemOptions } from '../missionOptions.ts';
import { collectPoints } from '../parsers.ts';
import { printReport } from '../report.ts';

const metres = (value: number | null): string => (value === null ? 'NoData' : `${value.toFixed(3)} m`);

function describeProbe({ x, y, elevationM, onMap }: Probe): string {
  return `Probe      ${x},${y}: ${onMap ? metres(elevationM) : 'off the map'}`;
}

function describe({
  width,
  height,
  cellSizeM,
  bounds,
  elevationM,
  noDataCells,
  terraceM,
  unresolved,
  assumptions,
  body,
  probes,
}: DemFacts): string {
  const point = ({ x, y }: DemPoint): string => `${Number(x.toPrecision(10))},${Number(y.toPrecision(10))}`;
  const flag = unresolved ? ' (unresolved: too coarse to show rocks)' : '';
  const steps = terraceM === null ? '' : `, in steps of ${metres(terraceM)} (smoothed for planning)`;
  return [
    `Size       ${width} x ${height} cells, ${noDataCells} of them NoData`,
    `Cell       ${metres(cellSizeM.x)} x ${metres(cellSizeM.y)}${flag}`,
    `Bounds     ${point(bounds.min)} to ${point(bounds.max)}`,
    `Elevation  ${metres(elevationM.min)} to ${metres(elevationM.max)}${steps}`,
    ...(body ? [`Body       ${body.name}`] : []),
    ...describeAssumptions(assumptions),
    ...probes.map(describeProbe),
  ].join('\n');
}

export function addInspectCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description("print a DEM's size, cell size and heights, as its file stores them")
    .argument(
      '<DEM>',
      'a terrain file (GeoTIFF, ASCII grid, XYZ, CSV, PNG, npy, hgt, PDS3, ISIS3) or a mission file',
    )
    .option(
      '--probe <X,Y>',
      "read the elevation at a point in the DEM's own coordinates; may be repeated",
      collectPoints,
    );
  addDemOptions(command).action(async (source: string, options: DemOptions & { probe?: DemPoint[] }) => {
    const { terrain } = await missionFrom(source, options);
    if (terrain.kind !== 'file') {
      throw new RefusalError('invalid-input', 'A sample terrain is generated, so it has no DEM to inspect.');
    }
    const { openDem } = await import('#planner-worker/dem/openDem.ts');
    const { inspectDem } = await import('#planner-worker/dem/inspectDem.ts');
    const facts = await inspectDem(await openDem(terrain), options.probe ?? []);
    printReport({ json: facts, text: describe(facts) });
  });
}
