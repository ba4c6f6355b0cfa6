import { LRUCache } from 'lru-cache';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { LegPrediction, Survey } from '../pack.ts';

/** A few dozen routes' worth, in about 5 MB. */
const MOST_POSES = 400;

const keyOf = ({ xM, yM }: MapPoint): string => `${xM},${yM}`;

/** No slider changes a prediction, and while one is dragged, most of a route's decisions recur. */
export function rememberingLegs(predict: Survey['predictLegs']): Survey['predictLegs'] {
  const byPose = new LRUCache<string, Map<string, LegPrediction>>({ max: MOST_POSES });
  return async (from, targets) => {
    const pose = `${keyOf(from)},${from.yawRad}`;
    const known = byPose.get(pose) ?? new Map<string, LegPrediction>();
    byPose.set(pose, known);

    const missing = targets.filter((target) => !known.has(keyOf(target)));
    (await predict(from, missing)).forEach((leg, index) => known.set(keyOf(missing[index]), leg));
    return targets.flatMap((target) => known.get(keyOf(target)) ?? []);
  };
}
