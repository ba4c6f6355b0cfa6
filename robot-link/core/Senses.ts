import { wrapRad } from '#app/geometry/angles.ts';
import { distanceM } from '#app/geometry/frames.ts';
import type { MotionState, OdometryHeightMap, OdometryPose } from '#app/link/telemetry.ts';
import { STANDSTILL, type Velocity } from '#app/robot/robot.ts';
import type { Clock } from '../clock.ts';
import type { TrunkPose } from '../go2/poses.ts';
import type { LowState, SensedGround } from '../go2/state.ts';

/** Two poses are a jump apart beyond this, plus what the robot could have walked between them. */
const JUMP = { distanceM: 0.3, turnRad: 0.5, speedMps: 1, yawRateRadps: 1.5 };
/** A Move holds no longer, so a longer silence explains no more travel. */
const LONGEST_WALK_S = 1.5;
const VELOCITY_SPAN_S = 0.25;
/** The low state comes at 1 Hz on some firmware. */
const LIFE_S = { motion: 1, low: 3, heightMap: 3, touch: 0.5 };

/** A value that is forgotten once it is too old to act on. */
class Reading<Value> {
  private value: Value | null = null;
  private atS = -Infinity;

  constructor(
    private readonly clock: Clock,
    private readonly lifeS: number,
  ) {}

  set(value: Value | null): void {
    this.value = value;
    this.atS = this.clock.nowS();
  }

  get(): Value | null {
    return this.clock.nowS() - this.atS <= this.lifeS ? this.value : null;
  }
}

export interface SenseEvents {
  /** The odometry frame is no longer the one that it was. */
  jumped(how: string): void;
  touched(): void;
  heightMap(map: OdometryHeightMap): void;
}

/** How far the robot went between two poses, in its own frame half way. */
export function bodyTravel(
  from: OdometryPose,
  to: OdometryPose,
): [forwardM: number, leftM: number, turnRad: number] {
  const turnRad = wrapRad(to.yawRad - from.yawRad);
  const [cos, sin] = [Math.cos(from.yawRad + turnRad / 2), Math.sin(from.yawRad + turnRad / 2)];
  const [xM, yM] = [to.xM - from.xM, to.yM - from.yM];
  return [xM * cos + yM * sin, yM * cos - xM * sin, turnRad];
}

/** What is known of one robot, across reconnections. Age is always by arrival: a robot's stamps can be far off. */
export class Senses {
  trunk: TrunkPose | null = null;
  poseAtS = -Infinity;
  energyJ = 0;
  firmwareMode: string | null = null;
  droppedMessages = 0;
  readonly motion: Reading<MotionState>;
  readonly low: Reading<LowState>;
  readonly heightMap: Reading<OdometryHeightMap>;
  readonly touch: Reading<true>;
  private trail: { atS: number; pose: OdometryPose }[] = [];
  private lastLow = { atS: 0, uptimeS: 0 };

  constructor(
    private readonly clock: Clock,
    private readonly events: SenseEvents,
    public odometryEpoch: number,
  ) {
    this.motion = new Reading(clock, LIFE_S.motion);
    this.low = new Reading(clock, LIFE_S.low);
    this.heightMap = new Reading(clock, LIFE_S.heightMap);
    this.touch = new Reading(clock, LIFE_S.touch);
  }

  get poseAgeS(): number {
    return this.clock.nowS() - this.poseAtS;
  }

  /** From the poses, because the frame of the robot's own figure is not documented. */
  get velocity(): Velocity {
    const [first, last] = [this.trail.at(0), this.trail.at(-1)];
    const spanS = first && last ? last.atS - first.atS : 0;
    if (!first || !last || spanS < VELOCITY_SPAN_S / 2) return STANDSTILL;
    const [forwardM, leftM, turnRad] = bodyTravel(first.pose, last.pose);
    return { forwardMps: forwardM / spanS, leftMps: leftM / spanS, yawRateRadps: turnRad / spanS };
  }

  takePose(trunk: TrunkPose): void {
    const before = this.trunk;
    const walkedS = Math.min(this.poseAgeS, LONGEST_WALK_S);
    const atS = this.clock.nowS();
    this.trunk = trunk;
    this.poseAtS = atS;
    this.trail = [
      ...this.trail.filter((mark) => atS - mark.atS <= VELOCITY_SPAN_S),
      { atS, pose: trunk.pose },
    ];
    if (!before) return;
    const movedM = Math.hypot(distanceM(before.pose, trunk.pose), trunk.zM - before.zM);
    const turnedRad = Math.abs(wrapRad(trunk.pose.yawRad - before.pose.yawRad));
    if (movedM > JUMP.distanceM + JUMP.speedMps * walkedS)
      this.jump(`Its pose jumped by ${movedM.toFixed(1)} m`);
    else if (turnedRad > JUMP.turnRad + JUMP.yawRateRadps * walkedS) this.jump('Its heading jumped');
  }

  takeLowState(low: LowState): void {
    const atS = this.clock.nowS();
    if (this.low.get()) this.energyJ += low.battery.powerW * (atS - this.lastLow.atS);
    // Messages may come a little out of order; only a restart turns the clock back further.
    if (low.uptimeS < this.lastLow.uptimeS - 1) this.jump('It has restarted');
    this.lastLow = { atS, uptimeS: low.uptimeS };
    this.low.set(low);
  }

  takeHeightMap(ground: SensedGround): void {
    const map = { ...ground, timeS: this.clock.nowS(), odometryEpoch: this.odometryEpoch };
    this.heightMap.set(map);
    this.events.heightMap(map);
  }

  takeRemote(isTouched: boolean): void {
    if (!isTouched) return;
    this.touch.set(true);
    this.events.touched();
  }

  private jump(how: string): void {
    this.odometryEpoch++;
    this.trail = [];
    this.heightMap.set(null);
    this.events.jumped(how);
  }
}
