import { toRad } from '#app/geometry/angles.ts';
import { pointAlong } from '#app/geometry/frames.ts';
import type { OdometryHeightMap, OdometryPose, Stop } from '#app/link/telemetry.ts';
import { GO2 } from '#app/robot/go2.ts';
import { moveBy } from '#app/robot/motion.ts';
import type { Velocity } from '#app/robot/robot.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';

/** Far more than a Go2 climbs, so that ground which a planner admits never trips this. */
const WALL = { heightM: 0.25, slope: Math.tan(toRad(30)) };
/** The robot's delay and its lag: it goes on for about this long at its speed before it stands. */
const STOPPING_S = 0.6;
const LANES_M = [-0.1, 0, 0.1];

/**
 * A last defence, since a sport Move bypasses the robot's own avoidance: a wall in its height map within the stopping
 * distance. Only the direction of travel is searched, so the robot can always back away.
 */
export function obstacleAhead(map: OdometryHeightMap, pose: OdometryPose, command: Velocity): Stop | null {
  const { forwardMps, leftMps, yawRateRadps } = command;
  const speedMps = Math.hypot(forwardMps, leftMps);
  if (speedMps === 0) return null;
  const edgeM = Math.hypot(GO2.lengthM * forwardMps, GO2.widthM * leftMps) / (2 * speedMps);
  const reachM = edgeM + speedMps * STOPPING_S;
  const yawRad = pose.yawRad + Math.atan2(leftMps, forwardMps) + (yawRateRadps * STOPPING_S) / 2;

  for (const laneM of LANES_M) {
    const start = moveBy({ ...pose, yawRad }, 0, laneM);
    // The lowest that a slope from the ground so far would have reached by here.
    let footM = Infinity;
    for (let alongM = 0; alongM <= reachM; alongM += map.cellM) {
      const { xM, yM } = pointAlong(start, yawRad, alongM);
      const cell = cellAt(map, xM - map.corner.xM, yM - map.corner.yM);
      const heightM = cell < 0 ? NaN : map.heightsM[cell];
      footM += WALL.slope * map.cellM;
      if (heightM - footM > WALL.heightM) {
        return {
          cause: 'obstacle',
          message: 'The robot sees something too high to climb just ahead. Back it away.',
        };
      }
      if (heightM < footM) footM = heightM;
    }
  }
  return null;
}
