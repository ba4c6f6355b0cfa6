import { toDeg } from '#app/geometry/angles.ts';
import { coordinateDecimals, mapToDem } from '#app/geometry/frames.ts';
import type { RunLog } from '#app/mission/runLog.ts';
import { saveExport, type SaveMode } from '../exchange/saveExport.ts';
import { rounded, spreadsheetCsv } from '../exchange/spreadsheet.ts';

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
  return spreadsheetCsv(rows);
}

export function exportCsv(log: RunLog, path: string, mode: SaveMode): Promise<'saved' | 'exists'> {
  return saveExport({ path, mode, format: 'csv' }, log.briefings[0].mission, () => logAsCsv(log));
}
