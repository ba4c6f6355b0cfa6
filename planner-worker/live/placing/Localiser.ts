import type { Placement } from '#app/drive/status.ts';
import { HEADING_COUNT, HEADING_STEP_RAD, toRad, wrapRad } from '#app/geometry/angles.ts';
import { distanceM, pointAlong, type Pose } from '#app/geometry/frames.ts';
import type { OdometryHeightMap, OdometryPose, Telemetry } from '#app/link/telemetry.ts';
import { createRandom } from '#app/random.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { GroundView } from './GroundView.ts';
import { PoseCloud, type Spread } from './PoseCloud.ts';
import { invert, poseFrom } from './transform.ts';

/** An uncertainty is this many standard deviations. */
const DEVIATIONS = 2;
/** No match is surer than the DEM's own grid allows. */
const LEAST_UNCERTAINTY_M = 0.04;
/** The cloud follows the odometry in steps of about this much. */
const STEP = { lengthM: 0.15, timeS: 0.5 };
/** The weight of one view of new ground. Its errors are alike over a metre or so, so it is worth few samples. */
const VIEW_STRENGTH = 8;
/** A second look at the same ground tells nothing new, until the robot has gone this far or waited this long. */
const NEW_VIEW = { lengthM: 2, timeS: 20 };
/** At this misfit most of the view is not what the DEM shows, and it corrects nothing. */
const MISMATCH = 0.45;
/** Ground has features if a shift of this much makes the misfit this many times worse. */
const FEATURES = { shiftM: 0.3, timesWorse: 1.5 };
/** Where the view fits poorly, a wider search is tried now and then, and believed only if it is far better. */
const SEARCH = {
  poorMisfit: 0.1,
  everyS: 5,
  spread: { positionM: 0.3, yawRad: toRad(6) },
  strength: 2 * VIEW_STRENGTH,
  timesBetter: 2,
};

/** A pose that the operator vouches for, with how far off it may be. */
export interface Fix {
  pose: Pose;
  withinM: number;
  withinRad: number;
}

type Reading = Pick<Telemetry, 'pose' | 'timeS'>;

/** Keeps the map-to-odometry transform, and corrects it by matching the robot's height map to the DEM. */
export class Localiser {
  /** The pose of the odometry frame on the map. */
  origin: Pose;
  /** What to add to a height of the robot's to get the map's. Unknown until a height map has been seen. */
  verticalOffsetM: number | undefined;
  match: Placement['match'] = 'blind';
  private readonly random = createRandom(0);
  private cloud: PoseCloud;
  private spread: Spread;
  /** Where the odometry stood when the cloud last moved. */
  private followed: Reading;
  private newShare = 1;
  private searchedS: number | undefined;

  constructor(
    public dem: Terrain,
    reading: Reading,
    { pose, withinM, withinRad }: Fix,
  ) {
    this.followed = reading;
    this.spread = { positionM: withinM / DEVIATIONS, yawRad: withinRad / DEVIATIONS };
    this.cloud = new PoseCloud(pose, this.spread, this.random);
    this.origin = poseFrom(pose, invert(reading.pose));
  }

  get uncertaintyM(): number {
    return Math.hypot(DEVIATIONS * this.spread.positionM, LEAST_UNCERTAINTY_M);
  }

  get headingUncertaintyRad(): number {
    return DEVIATIONS * this.spread.yawRad;
  }

  onMap(odometry: OdometryPose): Pose {
    const pose = poseFrom(this.origin, odometry);
    return { ...pose, yawRad: wrapRad(pose.yawRad) };
  }

  follow(reading: Reading): void {
    const lengthM = distanceM(this.followed.pose, reading.pose);
    const elapsedS = reading.timeS - this.followed.timeS;
    if (lengthM < STEP.lengthM && elapsedS < STEP.timeS) return;
    const step = poseFrom(invert(this.followed.pose), reading.pose);
    this.cloud.move({ ...step, yawRad: wrapRad(step.yawRad) }, elapsedS);
    this.followed = reading;
    this.newShare = Math.min(1, this.newShare + lengthM / NEW_VIEW.lengthM + elapsedS / NEW_VIEW.timeS);
    this.summarise();
  }

  /** Gives the map's vertical offset, unless it shows too little ground to be laid on the DEM. */
  see(map: OdometryHeightMap): number | undefined {
    const view = new GroundView(this.dem, map, this.followed.pose, this.cloud.mean());
    if (!view.isUsable) return undefined;
    view.focusOn(this.cloud.mean());
    if (view.misfit(this.cloud.mean()) < MISMATCH) {
      this.cloud.weigh((pose) => view.misfit(pose), VIEW_STRENGTH * this.newShare);
      this.newShare = 0;
    }
    this.searchWider(view);
    this.summarise();
    this.match = judgeMatch(view, this.cloud.mean());
    this.verticalOffsetM = view.verticalOffsetM(this.cloud.mean());
    return this.verticalOffsetM;
  }

  /** For a robot that was placed less well than the operator thought, or has slipped. */
  private searchWider(view: GroundView): void {
    const { timeS } = this.followed;
    const misfit = view.misfit(this.cloud.mean());
    const isDue =
      this.searchedS === undefined || (misfit > SEARCH.poorMisfit && timeS - this.searchedS > SEARCH.everyS);
    if (!isDue) return;
    this.searchedS = timeS;
    const wider = new PoseCloud(this.cloud.mean(), SEARCH.spread, this.random);
    wider.weigh((pose) => view.misfit(pose), SEARCH.strength);
    view.focusOn(wider.mean());
    if (SEARCH.timesBetter * view.misfit(wider.mean()) < misfit) this.cloud = wider;
  }

  private summarise(): void {
    this.origin = poseFrom(this.cloud.mean(), invert(this.followed.pose));
    this.spread = this.cloud.spread();
  }
}

function judgeMatch(view: GroundView, pose: Pose): Placement['match'] {
  view.focusOn(pose);
  const misfit = view.misfit(pose);
  if (misfit >= MISMATCH) return 'mismatched';
  const shifted = Array.from({ length: HEADING_COUNT }, (_, heading) =>
    view.misfit({ ...pose, ...pointAlong(pose, heading * HEADING_STEP_RAD, FEATURES.shiftM) }),
  );
  return Math.max(...shifted) > FEATURES.timesWorse * misfit ? 'matched' : 'featureless';
}
