import FlatQueue from 'flatqueue';
import { bearingRad, distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { MotionCheck } from './motionCheck.ts';
import { legCostM } from './shortcutPath.ts';

export interface Roadmap {
  vertices: readonly MapPoint[];
  /** Vertices nearer to each other than this are joined. */
  radiusM: number;
}

/** The least radius at which PRM* is asymptotically optimal, for samples spread evenly over a plane. */
export function connectionRadiusM(samples: number, areaM2: number): number {
  return Math.sqrt((6 * areaM2 * Math.log(samples)) / (Math.PI * samples));
}

/** Returns a function that lists the vertices in the 3 x 3 buckets around a point. */
function bucketed({ vertices, radiusM }: Roadmap): (point: MapPoint) => number[] {
  const rowStride = 2 ** 15;
  const around = [-1, 0, 1].flatMap((rows) => [-1, 0, 1].map((columns) => rows * rowStride + columns));
  const keyOf = ({ xM, yM }: MapPoint): number =>
    Math.floor(yM / radiusM) * rowStride + Math.floor(xM / radiusM);
  const buckets = new Map<number, number[]>();
  vertices.forEach((vertex, index) => {
    const bucket = buckets.get(keyOf(vertex));
    if (bucket) bucket.push(index);
    else buckets.set(keyOf(vertex), [index]);
  });
  return (point) => ([] as number[]).concat(...around.map((step) => buckets.get(keyOf(point) + step) ?? []));
}

/** A vertex as the search came to it, facing the way it walked. */
interface Visit extends Pose {
  costM: number;
  previous?: Visit;
}

function pathTo(last: Visit): MapPoint[] {
  const path: MapPoint[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.previous)
    path.push({ xM: visit.xM, yM: visit.yM });
  return path.reverse();
}

/**
 * A* over a roadmap whose edges are checked only when the search comes to take them. The path begins at `start`
 * and ends at the first vertex found within `withinM` of the goal. Nothing, if the roadmap does not connect them.
 */
export function searchRoadmap(
  roadmap: Roadmap,
  check: MotionCheck,
  { start, goal, withinM }: { start: Pose; goal: MapPoint; withinM: number },
): MapPoint[] | undefined {
  const { vertices, radiusM } = roadmap;
  const near = bucketed(roadmap);
  const isVisited = new Uint8Array(vertices.length);
  const edges = new FlatQueue<{ from: Visit; to: number; costM: number }>();
  const offerEdges = (from: Visit): void => {
    for (const to of near(from)) {
      if (isVisited[to] || distanceM(from, vertices[to]) > radiusM) continue;
      const costM = from.costM + legCostM(from, vertices[to]);
      edges.push({ from, to, costM }, costM + distanceM(vertices[to], goal));
    }
  };

  offerEdges({ ...start, costM: 0 });
  for (let edge = edges.pop(); edge; edge = edges.pop()) {
    const { from, to, costM } = edge;
    const vertex = vertices[to];
    if (isVisited[to] || !check.canWalk(from, vertex) || !check.canFace(from, vertex)) continue;
    isVisited[to] = 1;
    const visit = { xM: vertex.xM, yM: vertex.yM, yawRad: bearingRad(from, vertex), costM, previous: from };
    if (distanceM(vertex, goal) <= withinM) return pathTo(visit);
    offerEdges(visit);
  }
  return undefined;
}
