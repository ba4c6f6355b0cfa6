import { existsSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { toDeg } from '#app/geometry/angles.ts';
import { coordinateDecimals, mapToDem } from '#app/geometry/frames.ts';
import type { RunLog } from '#app/mission/runLog.ts';
import { RefusalError } from '#app/refusal.ts';
import { writeWhole } from '#simulator/node/files.ts';

function rounded(value: number | null | undefined, decimals = 3): number | undefined {
  return value === null || value === undefined ? undefined : Number(value.toFixed(decimals));
}

/** One row for each frame, in the DEM's own coordinates, with the newest vitals and the events since the row before. */
export function logAsCsv({ briefings, frames, vitals, events }: RunLog): string {
  const [{ frame: mapFrame, timeS: startS }] = briefings;
  const decimals = coordinateDecimals(mapFrame) + 1;
  let [vitalsSeen, eventsSeen] = [0, 0];
  const rows = frames.map(({ robot, command, goalIndex, mode }, index) => {
    const { timeS, pose, velocity } = robot;
    const untilS = index === frames.length - 1 ? Infinity : timeS;
    while (vitalsSeen < vitals.length && vitals[vitalsSeen].timeS <= timeS) vitalsSeen++;
    const messages: string[] = [];
    while (eventsSeen < events.length && events[eventsSeen].timeS <= untilS)
      messages.push(events[eventsSeen++].message);
    const newest = vitalsSeen > 0 ? vitals[vitalsSeen - 1] : undefined;
    const { x, y } = mapToDem(mapFrame, pose);
    return {
      time_s: rounded(timeS - startS),
      x: rounded(x, decimals),
      y: rounded(y, decimals),
      trunk_elevation_m: rounded(mapFrame.datumM + robot.zM),
      heading_deg: rounded(toDeg(pose.yawRad), 1),
      pitch_deg: rounded(toDeg(robot.pitchRad), 1),
      roll_deg: rounded(toDeg(robot.rollRad), 1),
      forward_mps: rounded(velocity.forwardMps),
      left_mps: rounded(velocity.leftMps),
      yaw_rate_radps: rounded(velocity.yawRateRadps),
      command_forward_mps: rounded(command.forwardMps),
      command_left_mps: rounded(command.leftMps),
      command_yaw_rate_radps: rounded(command.yawRateRadps),
      energy_j: rounded(robot.energyJ, 1),
      goal: goalIndex + 1,
      mode,
      battery_percent: rounded(newest?.batteryPercent),
      power_w: rounded(newest?.powerW, 1),
      hottest_motor_c: rounded(newest?.hottestMotorC),
      pose_age_s: rounded(newest?.poseAgeS),
      uncertainty_m: rounded(newest?.uncertaintyM),
      events: messages.join(' '),
    };
  });
  // An event may quote a goal's name, and a spreadsheet must not run that. The mark tells Excel that it is UTF-8.
  return stringify(rows, {
    header: true,
    bom: true,
    cast: { string: (text) => text.replace(/^[=+\-@\t\r]/, "'$&") },
  });
}

export async function exportCsv(
  log: RunLog,
  path: string,
  mode: 'replace' | 'keep-existing',
): Promise<'saved' | 'exists'> {
  if (!/\.csv$/i.test(path)) throw new RefusalError('invalid-input', "A table's file name must end in .csv.");
  if (mode === 'keep-existing' && existsSync(path)) return 'exists';
  await writeWhole(path, logAsCsv(log));
  return 'saved';
}
