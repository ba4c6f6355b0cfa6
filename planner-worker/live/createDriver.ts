import {
  driveCallSchemas,
  type DriveArguments,
  type DriveCallName,
  type DriveCalls,
  type DriveEvents,
  type DriveResult,
} from '#app/drive/calls.ts';
import type { DriveStatus } from '#app/drive/status.ts';
import type { Channel } from '#app/host/link.ts';
import type { Answer } from '#app/planner/calls.ts';
import { toRefusal } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { REAL_TIME, type Clock } from '#robot-link/clock.ts';
import { EmulatorThread } from './EmulatorThread.ts';
import { Pilot } from './Pilot.ts';
import { Requests } from './Requests.ts';

export interface MissionDriver {
  calls: DriveCalls;
  /** Ends any run, so that its log is whole, and the emulator. */
  dispose(): Promise<void>;
}

function answering<Name extends DriveCallName>(
  name: Name,
  work: (...args: DriveArguments<Name>) => Promise<DriveResult<Name>>,
): (...args: unknown[]) => Promise<Answer<DriveResult<Name>>> {
  return async (...unchecked) => {
    try {
      const args = parseOrRefuse(
        driveCallSchemas[name],
        unchecked,
        'invalid-input',
        `The request for "${name}"`,
      );
      return { status: 'ok', value: await work(...(args as DriveArguments<Name>)) };
    } catch (error) {
      return toRefusal(error);
    }
  };
}

/** The planner's side of a live mission, behind every host. Give it a thread on which nothing else takes long. */
export function createDriver(
  events: DriveEvents,
  linkChannel: Channel,
  clock: Clock = REAL_TIME,
): MissionDriver {
  const pilot = new Pilot(events, linkChannel, clock);
  const requests = new Requests(pilot);
  const emulator = new EmulatorThread();

  const inTurn = (work: () => void | Promise<void>): Promise<DriveStatus> =>
    pilot.inTurn(async () => {
      await work();
      return pilot.tellStatus(requests.sortie);
    });

  const calls: DriveCalls = {
    prepareDrive: answering('prepareDrive', (...args) => inTurn(() => requests.prepareDrive(...args))),
    placeRobot: answering('placeRobot', (...args) => inTurn(() => requests.placeRobot(...args))),
    markKnownPoint: answering('markKnownPoint', (...args) => inTurn(() => requests.markKnownPoint(...args))),
    approveStretch: answering('approveStretch', (id) => inTurn(() => requests.approveStretch(id))),
    startDrive: answering('startDrive', () => inTurn(() => requests.startDrive())),
    skipGoal: answering('skipGoal', () => inTurn(() => requests.skipGoal())),
    returnToStart: answering('returnToStart', () => inTurn(() => requests.returnToStart())),
    endDrive: answering('endDrive', () => inTurn(() => requests.endDrive())),
    startEmulator: answering('startEmulator', (mission) => emulator.start(mission)),
    stopEmulator: answering('stopEmulator', () => emulator.stop()),
  };
  return {
    calls,
    async dispose() {
      await calls.endDrive();
      await emulator.stop();
      pilot.link.close();
    },
  };
}
