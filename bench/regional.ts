import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TerrainSource } from '#app/mission/mission.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { sharedPath } from '#app/testing/sharedFiles.ts';
import { printProgress } from '#main/cli/report.ts';
import { loadTerrain } from '#planner-worker/dem/loadTerrain.ts';
import type { Figures } from './benchmark.ts';
import { grassWalksS } from './peers/grass.ts';
import type { ColdRun } from './regionalChild.ts';
import { compareWithExact } from './regionalCost.ts';

const MAPS = { Moon: 'moon_south_pole_lola_1m', Slovenia: 'slovenia_lidar_1m' };
const GOALS = 3;
const TIMES_THE_AREA = 10;

function coldRun(source: TerrainSource, goals: number): ColdRun {
  const child = join(import.meta.dirname, 'regionalChild.ts');
  const args = ['--import', 'tsx', child, JSON.stringify(source), String(goals)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as ColdRun;
}

/** The map mirrored over and over, as a NumPy file. Its NoData rim is left out. */
function writeEnlarged({ width, height, heightsM }: HeightGrid, path: string): void {
  const side = Math.round(Math.sqrt(TIMES_THE_AREA * width * height));
  const mirrored = (at: number, cells: number): number =>
    1 + Math.abs(((at + cells - 3) % (2 * (cells - 3))) - (cells - 3));
  const samples = new Float32Array(side * side).map(
    (_, cell) =>
      heightsM[mirrored(side - 1 - Math.floor(cell / side), height) * width + mirrored(cell % side, width)],
  );
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${side}, ${side}), }`.padEnd(117) + '\n';
  const magic = Buffer.from('\x93NUMPY\x01\x00\x76\x00', 'latin1');
  writeFileSync(path, Buffer.concat([magic, Buffer.from(header), Buffer.from(samples.buffer)]));
}

async function measure(file: string, folder: string): Promise<Figures> {
  printProgress(file);
  const source = { kind: 'file', path: sharedPath(`dem/terrain/${file}.tif`) } as const;
  const { start, timings, peakMemoryMb } = coldRun(source, GOALS);
  const [cold, ...later] = timings;
  const overview = await loadTerrain(source);
  const grassS = Math.min(
    ...grassWalksS(
      overview,
      start,
      later.map(({ goal }) => goal),
    ),
  );
  const newGoalS = Math.min(...later.map(({ firstS }) => firstS));

  const path = join(folder, `${file}.npy`);
  writeEnlarged(overview, path);
  const large = coldRun({ kind: 'file', path, cellSizeM: overview.cellM, zScale: 1 }, 1);
  return {
    firstRouteS: cold.firstS,
    refinedRouteS: cold.refinedS,
    lengthM: cold.lengthM,
    peakMemoryMb,
    grassS,
    newGoalS,
    newGoalRefinedS: Math.min(...later.map(({ refinedS }) => refinedS)),
    speedupVsGrass: grassS / newGoalS,
    firstRouteGrowth: large.timings[0].firstS / cold.firstS,
    refinedRouteGrowth: large.timings[0].refinedS / cold.refinedS,
    memoryGrowth: large.peakMemoryMb / peakMemoryMb,
  };
}

/** Corner to corner on two maps of a square kilometre, each in a new process. A figure with no map's name is the worse. */
export async function run(): Promise<Figures> {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  const figures: Figures = {};
  try {
    for (const [name, file] of Object.entries(MAPS)) {
      for (const [key, value] of Object.entries(await measure(file, folder))) {
        const worse = key === 'speedupVsGrass' ? Math.min : Math.max;
        figures[key] = key in figures ? worse(figures[key], value) : value;
        figures[`${key}${name}`] = value;
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return { ...figures, ...(await compareWithExact()) };
}
