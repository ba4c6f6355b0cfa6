import { z } from 'zod';
import type { SpeedCaps } from '#app/link/settings.ts';
import type { MotionState, OdometryPose, Posture } from '#app/link/telemetry.ts';
import { RefusalError } from '#app/refusal.ts';
import type { Velocity } from '#app/robot/robot.ts';
import type { Bus } from '../bus.ts';
import { waitUntil, type Clock } from '../clock.ts';
import { MAX_TILT_RAD } from '../core/hindrance.ts';
import type { Senses } from '../core/Senses.ts';
import { AVOIDING_MODES, CANCEL_GOAL, HALT, moveCall, type ApiName } from '../go2/api.ts';
import { poseSchema, tiltRad } from '../go2/poses.ts';
import {
  heightMapSchema,
  lowStateSchema,
  motionStateOf,
  remoteSchema,
  sportStateSchema,
} from '../go2/state.ts';
import { STATE_TOPICS } from '../go2/topics.ts';
import { parseJson } from '../parseJson.ts';
import { checked, type Profile } from './profile.ts';
import { Requests } from './Requests.ts';

const STATE_GAP_S = 0.04;
const HEIGHT_MAP_GAP_S = 1;
const QUICK_REPLY_S = 1.5;
const POSTURE_LIMIT_S = 10;
/** A robot that is still rising ignores BalanceStand, whatever its state says. */
const RISE_S = 3;
const AI_CAPS: SpeedCaps = { forwardMps: 0.6, backwardMps: 0.6, sidewaysMps: 0.4, yawRateRadps: 0.8 };

const modeSchema = z.object({ name: z.string().min(1).max(40) });

/** Unitree's own topics and services. */
export class UnitreeProfile implements Profile {
  readonly tellsMotion = true;
  readonly avoidsOnGoals = true;
  private readonly requests: Requests;
  private goal: OdometryPose | null = null;

  constructor(
    bus: Bus,
    private readonly clock: Clock,
    private readonly senses: Senses,
  ) {
    this.requests = new Requests(bus, clock);
    const { pose, sport, low, heightMap, remote } = STATE_TOPICS;
    const takePose = checked(senses, z.object({ pose: poseSchema }), (stamped) =>
      senses.takePose(stamped.pose),
    );
    const takeSport = checked(senses, sportStateSchema, (state) =>
      senses.motion.set(motionStateOf(state, senses.firmwareMode)),
    );
    const takeLow = checked(senses, lowStateSchema, (state) => senses.takeLowState(state));
    const takeHeightMap = checked(senses, heightMapSchema, (ground) => senses.takeHeightMap(ground));
    const takeRemote = checked(senses, remoteSchema, (isTouched) => senses.takeRemote(isTouched));
    bus.subscribe(pose, takePose);
    bus.subscribe(sport, takeSport, STATE_GAP_S);
    bus.subscribe(low, takeLow, STATE_GAP_S);
    bus.subscribe(heightMap, takeHeightMap, HEIGHT_MAP_GAP_S);
    bus.subscribe(remote, takeRemote);
  }

  async greet(): Promise<void> {
    const { senses } = this;
    // Firmware before 1.0.24 stays silent.
    const mode = await this.requests.ask(['checkMode'], QUICK_REPLY_S).catch(() => '');
    senses.firmwareMode = parseJson(modeSchema, mode)?.name ?? null;
    senses.motion.set(null);
    await waitUntil(
      this.clock,
      () => senses.motion.get() !== null && senses.low.get() !== null,
      QUICK_REPLY_S,
    );
  }

  fitCaps(caps: SpeedCaps): SpeedCaps {
    if (this.senses.firmwareMode !== 'ai') return caps;
    const axes = Object.keys(caps) as (keyof SpeedCaps)[];
    return Object.fromEntries(axes.map((axis) => [axis, Math.min(caps[axis], AI_CAPS[axis])])) as SpeedCaps;
  }

  move(velocity: Velocity): void {
    this.requests.send(moveCall(velocity));
  }

  halt(): void {
    this.goal = null;
    for (const call of HALT) this.requests.send(call);
  }

  async prepareGoals(signal: AbortSignal): Promise<void> {
    await this.requests.ask(['setAvoidance', { enable: true }], QUICK_REPLY_S);
    signal.throwIfAborted();
    await this.requests.ask(['takeRemote', { is_remote_commands_from_api: true }], QUICK_REPLY_S);
  }

  walkTo(goal: OdometryPose | null): void {
    // While the goal stands, a harmless question shows a bridge that its client is alive.
    if (goal === this.goal) this.requests.send(['version']);
    else if (!goal) this.requests.send(CANCEL_GOAL);
    else {
      const parameter = { x: goal.xM, y: goal.yM, yaw: goal.yawRad, mode: AVOIDING_MODES.absoluteGoal };
      this.requests.send(['avoidingMove', parameter]);
    }
    this.goal = goal;
  }

  async changePosture(posture: Posture, signal: AbortSignal): Promise<void> {
    const { trunk, motion } = this.senses;
    const hasFallen = trunk !== null && tiltRad(trunk) > MAX_TILT_RAD;
    if (hasFallen && posture !== 'recover') {
      throw new RefusalError('robot-not-ready', 'The robot has fallen. Use Recover.');
    }
    if (posture === 'lie-down') return this.reach('lying', 'standDown', signal);
    // In "ai" mode RecoveryStand acts only on a fallen robot.
    if (posture === 'recover' && (hasFallen || this.senses.firmwareMode !== 'ai')) {
      return this.reach('ready', 'recoveryStand', signal);
    }
    const from = motion.get();
    if (from === 'lying' || from === 'damped' || from === 'sitting') {
      await this.requests.ask([from === 'sitting' ? 'riseSit' : 'standUp'], POSTURE_LIMIT_S);
      await waitUntil(this.clock, () => signal.aborted, RISE_S);
    }
    return this.reach('ready', 'balanceStand', signal);
  }

  async damp(): Promise<void> {
    await this.requests.ask(['damp'], QUICK_REPLY_S);
  }

  /** A response says only that the request was heard. The state says whether it was done. */
  private async reach(wanted: MotionState, api: ApiName, signal: AbortSignal): Promise<void> {
    const { motion } = this.senses;
    signal.throwIfAborted();
    await this.requests.ask([api], POSTURE_LIMIT_S);
    await waitUntil(this.clock, () => signal.aborted || motion.get() === wanted, POSTURE_LIMIT_S);
    signal.throwIfAborted();
    if (motion.get() === wanted) return;
    const message = `The robot took the request, but is not ${wanted} after ${POSTURE_LIMIT_S} s. Try again, or use the hand remote.`;
    throw new RefusalError('robot-not-ready', message);
  }
}
