import { toRad } from '#app/geometry/angles.ts';
import type { Pose } from '#app/geometry/frames.ts';
import { createRandom, type Random } from '#app/random.ts';
import { EARTH_GRAVITY_MPS2 } from '#app/robot/go2.ts';
import { JOINT_COUNT, JOINT_NAMES } from '#app/robot/go2Body.ts';
import { STANDSTILL, type Robot, type RobotState, type Velocity } from '#app/robot/robot.ts';
import { FrameReader } from './controller/frameReader.ts';
import { GaitClock } from './controller/gaitClock.ts';
import { servosOf, stanceOf, type ControllerSpec } from './controller/spec.ts';
import type { Senses } from './controller/terms.ts';
import { senseHeightMap, type HeightMap } from './heightMap.ts';
import type { Engine } from './physics/engine.ts';
import { Go2Physics, type Conditions } from './physics/go2Physics.ts';
import type { Ground } from './physics/ground.ts';
import { TrunkMotion } from './physics/trunkMotion.ts';

export const DEFAULT_FRICTION = 0.8;
/** The trunk pressing on the ground harder than this is a body contact. A graze of the chin is only non-foot contact. */
const BODY_CONTACT_N = 1;
/** The trunk tilted further than this from upright is a posture fault. */
const MAX_TILT_RAD = toRad(70);
const HEIGHT_MAP_STREAM = 1;

export interface Placement extends Partial<Conditions> {
  ground: Ground;
  pose: Pose;
  /** Picks the sensors' noise. */
  seed: number;
  /** Multiplies the usual noise of the controller's sensors. */
  noiseGain?: number;
}

/** One place in a simulation, which holds one robot after another. */
export interface SimulatedRobot extends Robot {
  /** Starts a new run, at rest, with the clock and the energy at zero. Nothing of an earlier run carries over. */
  place(placement: Placement): void;
  /** Stops simulating this robot until it is placed again. Its last state stays readable. */
  park(): void;
  /** Placed, and neither parked nor at fault. Only such robots move, or cost any time. */
  readonly isActive: boolean;
  /** What the robot's lidar sees now. Asking does not change the run. */
  heightMap(): HeightMap;
}

/** A Go2 wired to a controller's observations and actions. Whoever owns it runs the policy between the two. */
export class Walker implements SimulatedRobot, Senses {
  readonly physics: Go2Physics;
  readonly motion = new TrunkMotion();
  readonly lastAction = new Float32Array(JOINT_COUNT);
  readonly joints: number[];
  readonly restRad: number[];
  clock = new GaitClock();
  commanded = STANDSTILL;
  isActive = false;
  fault: RobotState['fault'];
  /** Counts placements, so that an action meant for one run is never given to the next. */
  run = 0;
  ground: Ground | undefined;

  private readonly reader: FrameReader;
  private readonly history: Float32Array;
  private readonly periodS: number;
  private seed = 0;
  private random: Random = createRandom();
  private noiseGain = 1;
  private steps = 0;
  private nonFootContact = false;

  constructor(
    engine: Engine,
    private readonly spec: ControllerSpec,
  ) {
    this.physics = new Go2Physics(engine, servosOf(spec));
    this.joints = spec.joints.map((name) => JOINT_NAMES.indexOf(name));
    this.restRad = spec.default;
    this.reader = new FrameReader(spec.frame);
    this.history = new Float32Array(spec.inputSize);
    this.periodS = spec.physicsDt * spec.decimation;
  }

  place(placement: Placement): void {
    const { ground, pose, seed, noiseGain = 1 } = placement;
    const { friction = DEFAULT_FRICTION, gravityMps2 = EARTH_GRAVITY_MPS2, payloadKg = 0 } = placement;
    this.physics.place(ground, pose, stanceOf(this.spec), {
      friction,
      gravityMps2,
      payloadKg,
    });
    this.ground = ground;
    this.motion.update(this.physics.views);
    this.lastAction.fill(0);
    this.history.fill(0);
    this.clock = new GaitClock();
    this.commanded = STANDSTILL;
    this.seed = seed;
    this.random = createRandom(seed);
    this.noiseGain = noiseGain;
    this.steps = 0;
    this.nonFootContact = false;
    this.fault = undefined;
    this.isActive = true;
    this.run++;
  }

  park(): void {
    this.isActive = false;
  }

  command(velocity: Velocity): void {
    const isSound = Number.isFinite(velocity.forwardMps + velocity.leftMps + velocity.yawRateRadps);
    this.commanded = isSound ? { ...velocity } : STANDSTILL;
  }

  /** Begins a control step: writes the policy's input at `at`. */
  observe(out: Float32Array, at: number): void {
    const { history, reader } = this;
    this.clock.tick(this.commanded, this.periodS);
    const isNewestFirst = this.spec.historyOrder === 'newest_first';
    if (isNewestFirst) history.copyWithin(reader.size, 0);
    else history.copyWithin(0, reader.size);
    reader.read(this, this.random, this.noiseGain, history, isNewestFirst ? 0 : history.length - reader.size);
    out.set(history, at);
  }

  /** Ends the control step: walks for one period with the policy's output at `at`. */
  act(actions: Float32Array, at: number): void {
    const { physics, joints, restRad, lastAction, spec } = this;
    const { targetsRad } = physics.views;
    for (let joint = 0; joint < JOINT_COUNT; joint++) {
      lastAction[joint] = actions[at + joint];
      targetsRad[joints[joint]] = restRad[joint] + spec.actionScale[joint] * lastAction[joint];
    }
    physics.step(spec.decimation);
    this.motion.update(physics.views);
    this.steps++;
    this.nonFootContact ||= physics.nonFootShare > 0;
    if (physics.trunkForceN > BODY_CONTACT_N) this.fault = 'body-contact';
    else if (-this.motion.down[2] < Math.cos(MAX_TILT_RAD)) this.fault = 'posture';
    if (this.fault) this.isActive = false;
  }

  state(): RobotState {
    const { motion, fault, nonFootContact } = this;
    const { window, views, energyJ } = this.physics;
    const { trunk, twist } = views;
    return {
      timeS: this.steps / Math.round(1 / this.periodS),
      pose: { xM: window.xM + trunk[0], yM: window.yM + trunk[1], yawRad: motion.yawRad },
      zM: window.zM + trunk[2],
      pitchRad: motion.pitchRad,
      rollRad: motion.rollRad,
      velocity: { forwardMps: motion.velocityMps[0], leftMps: motion.velocityMps[1], yawRateRadps: twist[5] },
      jointsRad: Array.from(views.jointsRad),
      energyJ,
      nonFootContact,
      ...(fault && { fault }),
    };
  }

  heightMap(): HeightMap {
    const { pose, zM } = this.state();
    const random = createRandom(this.seed, HEIGHT_MAP_STREAM, this.steps);
    return senseHeightMap(this.physics.ground, { ...pose, zM }, random);
  }
}
