import type { DriveEvents } from '#app/drive/calls.ts';
import { connectCalls, type Channel } from '#app/host/link.ts';
import { createDriver, type MissionDriver } from '#planner-worker/live/createDriver.ts';
import type { Clock } from '#robot-link/clock.ts';

/** Serves `app/drive/calls.ts` to the operator's side. `linkChannel` leads to the planner's end of `serveLink`. */
export function serveDriver(channel: Channel, linkChannel: Channel, clock?: Clock): MissionDriver {
  const events: DriveEvents = {
    driveStatus: (status) => void operator.driveStatus.asEvent(status),
    driveRoute: (route) => void operator.driveRoute.asEvent(route),
    driveFrame: (frame) => void operator.driveFrame.asEvent(frame),
    driveDecision: (index, decision) => void operator.driveDecision.asEvent(index, decision),
    driveSighting: (sighting) => void operator.driveSighting.asEvent(sighting),
    driveEvent: (event) => void operator.driveEvent.asEvent(event),
  };
  const driver = createDriver(events, linkChannel, clock);
  const operator = connectCalls<DriveEvents>(driver.calls, channel);
  return driver;
}
