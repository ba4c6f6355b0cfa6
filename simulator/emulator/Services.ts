import { z } from 'zod';
import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { trackTarget } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type Velocity } from '#app/robot/robot.ts';
import type { Clock } from '#robot-link/clock.ts';
import { isStandstill } from '#robot-link/core/shapeCommand.ts';
import {
  apiNamed,
  AVOIDING_MODES,
  CODES,
  responseTo,
  type ApiName,
  type Request,
  type Response,
} from '#robot-link/go2/api.ts';
import type { Service } from '#robot-link/go2/topics.ts';
import { parseJson } from '#robot-link/parseJson.ts';
import type { Body } from './Body.ts';
import type { Firmware, LastingFault } from './faults.ts';

const MOVE_LIFE_S = 1;
const GOAL = { speedMps: 0.5, radiusM: 0.2 };

const moveSchema = z.object({ x: z.number(), y: z.number(), z: z.number() });
const avoidingMoveSchema = z.object({
  x: z.number(),
  y: z.number(),
  yaw: z.number(),
  mode: z.literal(Object.values(AVOIDING_MODES)),
});

/** What a request gives: its data, or an error code. */
type Outcome = string | number | undefined;

/** The robot's motion services, and the ROS 2 driver and navigation stack that may sit on top of them. */
export class Services {
  /** While this is set the hand remote is ignored. */
  isRemoteTaken = false;
  private isAvoidanceOn = false;
  private move = { velocity: STANDSTILL, untilS: 0 };
  /** Neither of these ever expires, and StopMove ends neither. */
  private avoidingVelocity = STANDSTILL;
  private goal: MapPoint | null = null;

  constructor(
    private readonly body: Body,
    private readonly firmware: Firmware,
    private readonly faults: ReadonlySet<LastingFault>,
    private readonly clock: Clock,
  ) {}

  /** What the legs are asked for now. `pose` is the odometry's. */
  velocity(pose: Pose): Velocity {
    if (this.faults.has('ignores-move')) return STANDSTILL;
    if (this.goal && distanceM(pose, this.goal) < GOAL.radiusM) this.goal = null;
    if (this.goal) return trackTarget(pose, this.goal, GOAL.speedMps);
    if (!isStandstill(this.avoidingVelocity)) return this.avoidingVelocity;
    return this.clock.nowS() < this.move.untilS ? this.move.velocity : STANDSTILL;
  }

  request(service: Service, request: Request): Response | undefined {
    if (service === 'motion_switcher' && this.firmware === 'early') return undefined;
    const api = apiNamed(service, request.header.identity.api_id);
    const isKnown = api !== undefined && (api === 'move' || !this.faults.has('not-implemented'));
    const outcome = isKnown ? this.carryOut(api, request.parameter) : CODES.notImplemented;
    if (request.header.policy.noreply || this.faults.has('no-replies')) return undefined;
    return typeof outcome === 'number'
      ? responseTo(request, outcome)
      : responseTo(request, CODES.ok, outcome);
  }

  /** As the common ROS 2 driver does, this drops an all-zero twist. */
  twist(velocity: Velocity): void {
    if (isStandstill(velocity)) return;
    this.balance();
    this.setMove(velocity);
  }

  navigateTo(goal: MapPoint | null): void {
    if (goal) this.balance();
    this.goal = goal;
  }

  restart(): void {
    this.setMove(STANDSTILL);
    this.avoidingVelocity = STANDSTILL;
    this.goal = null;
    this.isRemoteTaken = false;
    if (!this.body.isDown) this.body.motion = 'locked';
  }

  private setMove(velocity: Velocity): void {
    if (this.body.motion === 'ready') this.move = { velocity, untilS: this.clock.nowS() + MOVE_LIFE_S };
  }

  private balance(): void {
    if (this.body.isStanding) this.body.motion = 'ready';
  }

  private carryOut(api: ApiName, parameter: string): Outcome {
    const { body } = this;
    const given = <Schema extends z.ZodType>(
      schema: Schema,
      act: (value: z.output<Schema>) => void,
    ): Outcome => {
      const value = parseJson(schema, parameter);
      if (value === undefined) return CODES.badParameter;
      act(value);
      return undefined;
    };
    switch (api) {
      case 'version':
        return '1.0.0.1';
      case 'checkMode':
        return JSON.stringify({ form: '0', name: this.firmware });
      case 'getAvoidance':
        return JSON.stringify({ enable: this.isAvoidanceOn });
      case 'setAvoidance':
        return given(z.object({ enable: z.boolean() }), ({ enable }) => (this.isAvoidanceOn = enable));
      case 'takeRemote':
        return given(z.object({ is_remote_commands_from_api: z.boolean() }), (value) => {
          this.isRemoteTaken = value.is_remote_commands_from_api;
        });
      case 'move':
        return given(moveSchema, ({ x, y, z }) =>
          this.setMove({ forwardMps: x, leftMps: y, yawRateRadps: z }),
        );
      case 'avoidingMove':
        return given(avoidingMoveSchema, ({ x, y, yaw, mode }) => {
          if (!this.isRemoteTaken) return;
          const isGoal = mode === AVOIDING_MODES.absoluteGoal;
          this.goal = isGoal ? { xM: x, yM: y } : null;
          this.avoidingVelocity = isGoal ? STANDSTILL : { forwardMps: x, leftMps: y, yawRateRadps: yaw };
        });
      case 'stopMove':
        this.setMove(STANDSTILL);
        break;
      case 'balanceStand':
        this.balance();
        break;
      case 'standUp':
      case 'riseSit':
        if (!body.hasFallen) body.rise('locked');
        break;
      case 'standDown':
        if (!body.hasFallen) body.motion = 'lying';
        break;
      case 'recoveryStand':
        if (body.hasFallen || this.firmware !== 'ai') body.rise('busy');
        break;
      case 'damp':
        body.motion = 'damped';
    }
    return undefined;
  }
}
