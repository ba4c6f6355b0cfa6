import { toRad } from '#app/geometry/angles.ts';
import { createRandom } from '#app/random.ts';
import { moveBy } from '#app/robot/motion.ts';
import { senseHeightMap } from '#simulator/heightMap.ts';
import { Localiser } from '../placing/Localiser.ts';

/** The height map of a robot at `pose`, drawn in an odometry frame in which it stands at `odometry`. */
export function heightMapAt(heightOf, pose, odometry = pose, { liftM = 0, seed = 1 } = {}) {
  const turn = pose.yawRad - odometry.yawRad;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const heightM = (x, y) => {
    const [east, north] = [x - odometry.xM, y - odometry.yM];
    return liftM + heightOf(pose.xM + cos * east - sin * north, pose.yM + sin * east + cos * north);
  };
  const eye = { ...odometry, zM: heightM(odometry.xM, odometry.yM) + 0.32 };
  return { ...senseHeightMap({ heightM }, eye, createRandom(seed)), timeS: 0, odometryEpoch: 1 };
}

/** Walks a gentle arc at 0.5 m/s on odometry that errs by 2% and 1° a minute. Gives the error and the uncertainty. */
export function walkAndLocalise(
  dem,
  heightOf,
  start,
  lengthM,
  { placedAt = start, isBlind = false, turnRadpm = 0 } = {},
) {
  let pose = start;
  let odometry = { xM: -40, yM: 7, yawRad: 2 };
  const reading = (timeS) => ({ pose: odometry, timeS });
  const localiser = new Localiser(dem, reading(0), { pose: placedAt, withinM: 0.1, withinRad: toRad(2) });
  const track = [];
  for (let step = 0; step * 0.05 < lengthM; step++) {
    localiser.follow(reading(step / 10));
    if (step % 10 === 0) {
      if (!isBlind)
        localiser.see(heightMapAt(heightOf, pose, odometry, { liftM: 5 + step / 2000, seed: step }));
      const { xM, yM } = localiser.onMap(odometry);
      const errorM = Math.hypot(xM - pose.xM, yM - pose.yM);
      track.push({ errorM, uncertaintyM: localiser.uncertaintyM, match: localiser.match });
    }
    pose = moveBy(pose, 0.05, 0, 0.05 * turnRadpm);
    odometry = moveBy(odometry, 0.05 * 1.016, 0.05 * 0.012, 0.05 * turnRadpm + toRad(1) / 600);
  }
  return track;
}
