import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '#app/geometry/scalars.ts';
import { go } from '#app/drive/operate.ts';
import { linkSettingsSchema } from '#app/link/settings.ts';
import { missionSchema, type Mission } from '#app/mission/mission.ts';
import type { PlannerCalls } from '#app/planner/calls.ts';
import { createRandom } from '#app/random.ts';
import { printProgress } from '#main/cli/report.ts';
import { Desk } from '#main/drive/Desk.ts';
import { preflight, valueOf } from '#main/drive/driveMission.ts';
import { forkCrew } from '#main/drive/forkCrew.ts';
import { generatedWaypoints } from '#planner-worker/dem/sampleTerrain.ts';
import { EmulatorThread } from '#planner-worker/live/EmulatorThread.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import type { Figures } from './benchmark.ts';
import { roughField } from './roughField.ts';
import { tapWire } from './wireTap.ts';

const SIDE_M = 50;
const STOPS = 200;
const MOST_TRIES = 10;
const RETRY_MS = 500;
/** The first walk is a long one, for the gaps between commands. The rest end at any phase of the link's period. */
const WALK_MS = { first: 15_000, least: 150, most: 300 };

async function roughMission(folder: string): Promise<Mission> {
  const { scene, start, goal } = await roughField(new Pipeline(), SIDE_M);
  const { width, height, cellM, heightsM } = scene.terrain;
  const rows = Array.from({ length: height }, (_, row) =>
    heightsM.subarray(row * width, (row + 1) * width).join(' '),
  );
  const header = [`ncols ${width}`, `nrows ${height}`, 'xllcorner 0', 'yllcorner 0', `cellsize ${cellM}`];
  const path = join(folder, 'rough.asc');
  await writeFile(path, [...header, ...rows.reverse()].join('\n'));
  const waypoints = generatedWaypoints({ ...start, yawRad: Math.PI / 4 }, [goal]);
  return missionSchema.parse({ terrain: { kind: 'file', path }, ...waypoints });
}

/** Plans again and again, each time with another height offset, so that no stage is cached. */
async function keepRebuilding(planner: PlannerCalls, mission: Mission, signal: AbortSignal): Promise<number> {
  let count = 0;
  for (; !signal.aborted; count++) {
    await valueOf(
      planner.plan(missionSchema.parse({ ...mission, terrain: { ...mission.terrain, zOffsetM: count } })),
    );
  }
  return count;
}

/** On a busy machine the emulator's pose can be stale for a moment, and the link then refuses to arm. */
async function resume(desk: Desk): Promise<void> {
  for (let tries = 1; tries < MOST_TRIES; tries++) {
    if ((await go(desk.link, desk.planner)).status === 'ok') return;
    await sleep(RETRY_MS);
  }
  await valueOf(go(desk.link, desk.planner));
}

async function measure(mission: Mission, logPath: string): Promise<Figures> {
  const emulator = new EmulatorThread();
  /** Between one Move and the next, with no stop between them. */
  const gapsMs: number[] = [];
  let lastMoveMs: number | undefined;
  let onStopMove: ((atMs: number) => void) | undefined;
  const tap = await tapWire((await emulator.start(mission)).url, (api) => {
    const nowMs = performance.now();
    if (api === 'move') {
      if (lastMoveMs !== undefined) gapsMs.push(nowMs - lastMoveMs);
      lastMoveMs = nowMs;
    } else if (api === 'stopMove') {
      lastMoveMs = undefined;
      onStopMove?.(nowMs);
    }
  });
  const { link, planner } = forkCrew();
  const desk = new Desk(link.operator, planner.operator);
  const done = new AbortController();
  try {
    const settings = linkSettingsSchema.parse({ url: tap.url });
    await preflight(desk, { mission, link: settings, settings: { logPath }, approved: [] });
    await valueOf(desk.link.posture('stand'));
    const rebuilds = keepRebuilding(desk.planner, mission, done.signal);

    const random = createRandom(1);
    const latenciesMs: number[] = [];
    let unaskedStops = 0;
    for (let stop = 0; stop < STOPS; stop++) {
      await resume(desk);
      await sleep(stop === 0 ? WALK_MS.first : random.uniform(WALK_MS.least, WALK_MS.most));
      const onWire = new Promise<number>((resolve) => (onStopMove = resolve));
      const calledMs = performance.now();
      const { stop: reason } = await valueOf(desk.link.stop('operator'));
      latenciesMs.push((await onWire) - calledMs);
      if (reason?.cause !== 'operator') unaskedStops++;
      if (stop % 20 === 0) printProgress(`${stop} of ${STOPS} stops`);
      await desk.until(() => desk.status?.phase === 'paused');
    }
    done.abort();
    return {
      stopLatencyP99Ms: quantile(latenciesMs, 0.99),
      stopLatencyMedianMs: quantile(latenciesMs, 0.5),
      commandGapMaxMs: Math.max(...gapsMs),
      unaskedStops,
      rebuilds: await rebuilds,
    };
  } finally {
    done.abort();
    await link.close();
    await planner.close();
    tap.close();
    await emulator.stop();
  }
}

/** A mission in real time, with the link and the planner in their own processes, while the planner rebuilds its map. */
export async function run(): Promise<Figures> {
  const folder = await mkdtemp(join(tmpdir(), 'footfall-bench-'));
  try {
    return await measure(await roughMission(folder), join(folder, 'run.mcap'));
  } finally {
    await rm(folder, { recursive: true });
  }
}
