import { toRad, wrapRad } from '#app/geometry/angles.ts';
import { distanceM } from '#app/geometry/frames.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { COMMAND_PERIOD_S } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type RobotState, type Velocity } from '#app/robot/robot.ts';
import type { Simulation } from '#simulator/simulation.ts';

const RUN_UP_S = 2;
const MEASURED_S = 5;
const SLOPE_DEG = 15;
const TOP_SPEED_MPS = 1.5;
const TOP_YAW_RATE_RADPS = 1.5;

/** How a controller answers commands on smooth ground. Speeds are means over 5 s, after a run-up of 2 s. */
export interface Handling {
  /** Achieved for 0.2, 0.8 and 1.5 m/s forward, 0.8 m/s backward, 0.5 m/s to the left, and 1.5 rad/s on the spot. */
  creepMps: number;
  cruiseMps: number;
  topSpeedMps: number;
  backwardMps: number;
  sidewaysMps: number;
  yawRateRadps: number;
  /** The furthest that the trunk strays while turning on the spot. */
  spinDriftM: number;
  /** The furthest that it gets after a zero command at 0.8 and at 1.5 m/s. */
  cruiseStopM: number;
  topSpeedStopM: number;
  /** The furthest that it strays while standing after a stop, on the flat and facing up 15°. */
  standingDriftM: number;
  slopeDriftM: number;
  standingW: number;
  /** At a command of 0.8 m/s: on the flat, and up and down 15°. */
  cruiseW: number;
  uphillW: number;
  downhillW: number;
}

/** A state for every command period. */
type Track = RobotState[];

function furthestM(track: Track): number {
  return Math.max(...track.map(({ pose }) => distanceM(track[0].pose, pose)));
}

function meanRate(track: Track, change: (from: RobotState, to: RobotState) => number): number {
  return track.slice(1).reduce((total, state, index) => total + change(track[index], state), 0) / MEASURED_S;
}

/** The mean speed in a direction that turns with the robot: 0 is ahead. */
function speedMps(track: Track, offRad = 0): number {
  return meanRate(track, ({ pose: from }, { pose: to }) => {
    const yawRad = from.yawRad + offRad;
    return (to.xM - from.xM) * Math.cos(yawRad) + (to.yM - from.yM) * Math.sin(yawRad);
  });
}

function powerW(track: Track): number {
  return meanRate(track, (from, to) => to.energyJ - from.energyJ);
}

export async function measureHandling(simulation: Simulation, gravityMps2?: number): Promise<Handling> {
  const [robot] = simulation.robots;

  async function hold(velocity: Velocity, seconds: number): Promise<Track> {
    const track = [robot.state()];
    robot.command(velocity);
    while (track.length <= Math.round(seconds / COMMAND_PERIOD_S)) {
      await simulation.advance(COMMAND_PERIOD_S);
      track.push(robot.state());
    }
    return track;
  }

  /** Walks, stops, and then stands. */
  async function drive(
    command: Partial<Velocity>,
    slopeDeg = 0,
  ): Promise<Record<'walk' | 'stop' | 'stand', Track>> {
    const gradient = Math.tan(toRad(slopeDeg));
    const ground = { heightM: (xM: number) => gradient * xM, sampleAtM: 0 };
    robot.place({ ground, pose: { xM: 0, yM: 0, yawRad: 0 }, seed: 0, gravityMps2 });
    const velocity = { ...STANDSTILL, ...command };
    await hold(velocity, RUN_UP_S);
    const walk = await hold(velocity, MEASURED_S);
    return { walk, stop: await hold(STANDSTILL, RUN_UP_S), stand: await hold(STANDSTILL, MEASURED_S) };
  }

  const cruise = await drive({ forwardMps: CRUISE_SPEED_MPS });
  const uphill = await drive({ forwardMps: CRUISE_SPEED_MPS }, SLOPE_DEG);
  const downhill = await drive({ forwardMps: CRUISE_SPEED_MPS }, -SLOPE_DEG);
  const sprint = await drive({ forwardMps: TOP_SPEED_MPS });
  const creep = await drive({ forwardMps: 0.2 });
  const backward = await drive({ forwardMps: -CRUISE_SPEED_MPS });
  const sideways = await drive({ leftMps: 0.5 });
  const spin = await drive({ yawRateRadps: TOP_YAW_RATE_RADPS });
  robot.park();
  return {
    creepMps: speedMps(creep.walk),
    cruiseMps: speedMps(cruise.walk),
    topSpeedMps: speedMps(sprint.walk),
    backwardMps: speedMps(backward.walk, Math.PI),
    sidewaysMps: speedMps(sideways.walk, Math.PI / 2),
    yawRateRadps: meanRate(spin.walk, (from, to) => wrapRad(to.pose.yawRad - from.pose.yawRad)),
    spinDriftM: furthestM(spin.walk),
    cruiseStopM: furthestM(cruise.stop),
    topSpeedStopM: furthestM(sprint.stop),
    standingDriftM: furthestM(cruise.stand),
    slopeDriftM: furthestM(uphill.stand),
    standingW: powerW(cruise.stand),
    cruiseW: powerW(cruise.walk),
    uphillW: powerW(uphill.walk),
    downhillW: powerW(downhill.walk),
  };
}
