import simplify from 'simplify-js';
import { Document, visit } from 'yaml';
import type { Nav2Frame } from '#app/exchange/exports.ts';
import { quaternionOf, toRad, wrapRad } from '#app/geometry/angles.ts';
import {
  bearingRad,
  distanceM,
  mapToDem,
  pointAlong,
  type MapPoint,
  type Pose,
} from '#app/geometry/frames.ts';
import { RefusalError } from '#app/refusal.ts';
import { rounded } from '../spreadsheet.ts';
import { haltsOf, type Journey } from './journey.ts';

/** Nav2 finds its own way between waypoints, and knows nothing of the ground. So they keep it close to ours. */
const MOST_STRAY_M = 0.05;
const LONGEST_GAP_M = 2;

/** The poses that follow the first point. Each faces the way that leads to it. */
function posesAlong(points: MapPoint[]): Pose[] {
  const corners = simplify(
    points.map(({ xM, yM }) => ({ x: xM, y: yM })),
    MOST_STRAY_M,
    true,
  ).map(({ x, y }) => ({ xM: x, yM: y }));
  return corners.slice(1).flatMap((to, index) => {
    const from = corners[index];
    const [yawRad, lengthM] = [bearingRad(from, to), distanceM(from, to)];
    const length = Math.ceil(lengthM / LONGEST_GAP_M);
    return Array.from({ length }, (_, step) => ({
      ...pointAlong(from, yawRad, (lengthM * (step + 1)) / length),
      yawRad,
    }));
  });
}

const FRAME_NOTES: Record<Nav2Frame, string> = {
  start: 'Metres from the start: x is the way that the robot faces there, and y its left.',
  dem: "The DEM's own coordinates.",
};

/** From our map frame to Nav2's. */
function placing({ mission, terrain, plan }: Journey, frame: Nav2Frame): (pose: Pose) => Pose {
  if (frame === 'start') {
    const [start] = plan.route;
    const facingRad = toRad(mission.start?.headingDeg ?? 0);
    return (pose) => ({
      ...pointAlong({ xM: 0, yM: 0 }, bearingRad(start, pose) - facingRad, distanceM(start, pose)),
      yawRad: pose.yawRad - facingRad,
    });
  }
  if (terrain.coordinateUnit !== 'm') {
    const why = `Nav2 counts in metres, and the coordinates of ${terrain.name} do not`;
    throw new RefusalError('invalid-input', `${why}. Measure the waypoints from the start instead.`);
  }
  return (pose) => {
    const { x, y } = mapToDem(terrain.frame, pose);
    return { xM: x, yM: y, yawRad: pose.yawRad };
  };
}

/** The file that the Nav2 panel of RViz loads. It has no place for a wait. */
export function routeNav2(journey: Journey, frame: Nav2Frame): string {
  const place = placing(journey, frame);
  const halts = haltsOf(journey);
  const poses: (Pose & { name?: string })[] = [];
  halts.slice(1).forEach(({ routeIndex, headingDeg, label }, index) => {
    const points = journey.plan.route.slice(halts[index].routeIndex, routeIndex + 1);
    const along = posesAlong(points);
    const arrival = along.pop() ?? {
      ...points[0],
      yawRad: poses.at(-1)?.yawRad ?? toRad(halts[0].headingDeg ?? 0),
    };
    const yawRad = headingDeg === undefined ? arrival.yawRad : toRad(headingDeg);
    poses.push(...along, { ...arrival, yawRad, name: label });
  });
  const waypoints = poses.map((pose, index) => {
    const { xM, yM, yawRad } = place(pose);
    const orientation = quaternionOf(wrapRad(yawRad), 0, 0).map((part) => rounded(part, 6));
    return [
      `waypoint${index}`,
      { pose: [rounded(xM), rounded(yM), 0], orientation, name: pose.name },
    ] as const;
  });
  const document = new Document({ waypoints: Object.fromEntries(waypoints) });
  document.commentBefore = ` ${FRAME_NOTES[frame]} Orientations are w, x, y, z.`;
  visit(document, { Seq: (_key, list) => void (list.flow = true) });
  // Quoted, so that no reader takes a name such as "no" for anything but text.
  return document.toString({ defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', lineWidth: 0 });
}
