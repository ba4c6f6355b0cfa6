import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { MapPoint } from '#app/geometry/frames.ts';
import { RefusalError } from '#app/refusal.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';

const NO_DATA = -9999;

function northFirst({ width, height, heightsM }: HeightGrid): Float32Array {
  return heightsM.map((_, cell) => {
    const heightM = heightsM[(height - 1 - Math.floor(cell / width)) * width + (cell % width)];
    return Number.isNaN(heightM) ? NO_DATA : heightM;
  });
}

/** The seconds that `r.walk` takes to each goal, with the map imported, all of it in memory, and stopping at the goal. */
export function grassWalksS(grid: HeightGrid, start: MapPoint, goals: MapPoint[]): number[] {
  const { width, height, cellM } = grid;
  const folder = mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  const walks = goals.map(
    ({ xM, yM }) =>
      `time r.walk --q --o elevation=dem friction=none output=cost outdir=way memory=2000 ` +
      `start_coordinates=${start.xM},${start.yM} stop_coordinates=${xM},${yM}`,
  );
  const script = [
    `r.in.bin --q -f input=dem.bin output=dem bytes=4 rows=${height} cols=${width} anull=${NO_DATA} ` +
      `west=0 south=0 east=${width * cellM} north=${height * cellM}`,
    'g.region raster=dem',
    'r.mapcalc --q "none = 0"',
    "TIMEFORMAT='walked %R'",
    'exec 2>&1',
    ...walks,
  ];
  try {
    writeFileSync(join(folder, 'dem.bin'), northFirst(grid));
    const output = execFileSync(
      'grass',
      ['--tmp-location', 'XY', '--exec', 'bash', '-ec', script.join('\n')],
      {
        cwd: folder,
        env: { ...process.env, LC_ALL: 'C' },
        stdio: 'pipe',
        encoding: 'utf8',
      },
    );
    return [...output.matchAll(/walked ([\d.]+)/g)].map(([, seconds]) => Number(seconds));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new RefusalError('invalid-input', "This benchmark needs GRASS. Install Debian's grass-core.");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
