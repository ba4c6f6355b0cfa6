import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quantile } from '#app/geometry/scalars.ts';
import { demToMap, distanceM } from '#app/geometry/frames.ts';
import type { Mission } from '#app/mission/mission.ts';
import { RefusalError } from '#app/refusal.ts';
import { sharedPath } from '#app/testing/sharedFiles.ts';
import { printProgress } from '#main/cli/report.ts';
import { outcomeOf, preflight, seeThrough, setOff } from '#main/drive/driveMission.ts';
import { lockstep } from '#main/drive/testing/lockstep.ts';
import { readTaskFile } from '#planner-worker/evaluation/taskFile.ts';
import { loadController, type Controller } from '#simulator/controller/controller.ts';
import type { Figures } from './benchmark.ts';

const ARRIVED_WITHIN_M = 0.7;
const COMING_TO_REST_S = 2;

interface Trip {
  outcome: string;
  neededApproval: boolean;
  /** By the true pose, once the robot is at rest. */
  missM: number;
  /** Between the estimated and the true position, at its worst. */
  poseErrorM: number;
  timeS: number;
  predictedS: number;
  energyJ: number;
  predictedJ: number;
}

async function driveTask(
  mission: Mission,
  controller: Controller,
  seed: number,
  logPath: string,
): Promise<Trip> {
  let poseErrorM = 0;
  const rig = await lockstep(
    mission,
    { controller, seed },
    {
      driveFrame({ robot }) {
        poseErrorM = Math.max(poseErrorM, distanceM(robot.pose, rig.emulator.truth().pose));
      },
    },
  );
  const { clock, desk, emulator, terrain } = rig;
  try {
    const checked = await clock.finish(
      preflight(desk, { ...rig.errand, settings: { logPath }, approved: ['high-risk'] }),
    );
    const neededApproval = desk.route?.stretches.some(({ approval }) => approval === 'given') ?? false;
    const { timeS: predictedS = NaN, energyJ: predictedJ = NaN } = desk.route?.plan ?? {};
    const outcome = await clock.finish(setOff(desk, checked).then(() => seeThrough(desk))).then(
      (status) => [outcomeOf(status), status.stop?.message].filter(Boolean).join(': '),
      (error: unknown) => (error instanceof RefusalError ? error.message : Promise.reject(error as Error)),
    );
    await clock.advance(COMING_TO_REST_S);
    const missM = distanceM(emulator.truth().pose, demToMap(terrain.frame, mission.goals[0]));
    return {
      outcome,
      neededApproval,
      missM,
      poseErrorM,
      timeS: desk.status?.summary?.timeS ?? NaN,
      predictedS,
      energyJ: desk.status?.summary?.energyJ ?? NaN,
      predictedJ,
    };
  } finally {
    await rig.close();
  }
}

/**
 * The twenty tasks as `footfall drive --yes --approve high-risk` walks them: through the link and a WebSocket to the
 * emulator, whose odometry drifts by 2% of distance and 1° a minute. All share a stepped clock, so load changes nothing.
 */
export async function run(): Promise<Figures> {
  const tasks = await readTaskFile(sharedPath('dem/tasks.json'));
  const controller = await loadController('blind');
  const folder = await mkdtemp(join(tmpdir(), 'footfall-bench-'));
  const trips: Trip[] = [];
  try {
    for (const [index, { id, mission }] of tasks.entries()) {
      const trip = await driveTask(mission, controller, index + 1, join(folder, `${index}.mcap`));
      printProgress(
        `${id}: ${trip.outcome}, ${trip.missM.toFixed(2)} m from the goal${trip.neededApproval ? ', with approval' : ''}`,
      );
      trips.push(trip);
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  const arrivals = trips.filter(({ outcome, missM }) => outcome === 'arrived' && missM <= ARRIVED_WITHIN_M);
  const median = (figure: (trip: Trip) => number): number => quantile(arrivals.map(figure), 0.5);
  return {
    tasks: trips.length,
    arrived: arrivals.length,
    arrivedWithoutApproval: arrivals.filter(({ neededApproval }) => !neededApproval).length,
    medianMissM: median(({ missM }) => missM),
    medianPoseErrorM: median(({ poseErrorM }) => poseErrorM),
    worstPoseErrorM: Math.max(...trips.map(({ poseErrorM }) => poseErrorM)),
    medianTimeOverPredicted: median(({ timeS, predictedS }) => timeS / predictedS),
    medianEnergyOverPredicted: median(({ energyJ, predictedJ }) => energyJ / predictedJ),
    worstEnergyOverPredicted: Math.max(...arrivals.map(({ energyJ, predictedJ }) => energyJ / predictedJ)),
  };
}
