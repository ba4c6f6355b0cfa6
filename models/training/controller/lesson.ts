import { pointAlong, type Pose } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import { trackTarget } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type RobotState, type Velocity } from '#app/robot/robot.ts';

const EPISODE_S = 7;
const COMMAND_HOLD_S = [1.2, 3] as const;
const CROSSING_SPEED_MPS = [0.55, 1.05] as const;
const CROSSING_GOAL_M = 8;
/** A crossing is cut short once the robot has fallen this far behind its commands. */
const STUCK_LAG_M = 2;

/** Stops, turns on the spot, straight lines and mixtures, with `vigour` 1 for the full range of speeds. */
function randomCommand(random: Random, vigour: number): Velocity {
  const forwardMps = vigour * random.uniform(-1, 1.7);
  const leftMps = vigour * random.uniform(-0.6, 0.6);
  const yawRateRadps = random.uniform(-1.6, 1.6);
  const choices = [
    STANDSTILL,
    STANDSTILL,
    { ...STANDSTILL, yawRateRadps },
    { ...STANDSTILL, yawRateRadps, forwardMps: 0.1 * forwardMps },
    { ...STANDSTILL, forwardMps },
    { ...STANDSTILL, forwardMps: Math.abs(forwardMps) },
    { ...STANDSTILL, leftMps },
    { ...STANDSTILL, forwardMps: Math.abs(forwardMps), yawRateRadps },
    { forwardMps, leftMps, yawRateRadps: 0.6 * yawRateRadps },
  ];
  return choices[random.index(choices.length)];
}

/** What one robot is asked to do in one episode: cross its tile under the tracker, or follow random commands. */
export class Lesson {
  readonly start: Pose;
  private readonly goal;
  private readonly speedMps: number;
  private held = STANDSTILL;
  private heldUntilS = 0;
  private commanded = STANDSTILL;
  private commandedAtS = 0;
  private lagM = 0;

  constructor(
    private readonly random: Random,
    readonly isRoaming: boolean,
    private readonly vigour: number,
  ) {
    const bearingRad = random.uniform() < 0.55 ? random.uniform(-0.15, 0.15) : random.uniform(-0.8, 0.8);
    const offRad = isRoaming ? Math.PI : 0.3;
    this.start = { xM: 0, yM: 0, yawRad: bearingRad + random.uniform(-offRad, offRad) };
    this.goal = pointAlong(this.start, bearingRad, CROSSING_GOAL_M);
    this.speedMps = random.uniform(...CROSSING_SPEED_MPS);
  }

  get isStuck(): boolean {
    return this.lagM > STUCK_LAG_M;
  }

  isOver({ timeS }: RobotState): boolean {
    return timeS >= EPISODE_S || this.isStuck;
  }

  command({ timeS, pose, velocity }: RobotState): Velocity {
    const shortMps = (this.commanded.forwardMps - velocity.forwardMps) * Math.sign(this.commanded.forwardMps);
    this.lagM = Math.max(0, this.lagM + shortMps * (timeS - this.commandedAtS));
    this.commandedAtS = timeS;
    if (this.isRoaming && timeS >= this.heldUntilS) {
      this.held = randomCommand(this.random, this.vigour);
      this.heldUntilS = timeS + this.random.uniform(...COMMAND_HOLD_S);
    }
    this.commanded = this.isRoaming ? this.held : trackTarget(pose, this.goal, this.speedMps);
    return this.commanded;
  }
}
