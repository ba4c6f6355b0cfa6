import type { MapPoint, Pose } from '#app/geometry/frames.ts';
import type { ExplainedDecision } from '#app/planner/plan.ts';
import type { MotionModel } from '#app/robot/motion.ts';
import type { RobotState, Velocity } from '#app/robot/robot.ts';
import type { TieredFields } from '../fields/tieredFields.ts';
import type { ClosedMask } from '../ground/closedMask.ts';
import type { Tracker } from '../packs/pack.ts';
import type { Passage } from '../planning/passage.ts';
import type { Scene } from '../planning/scene.ts';
import type { RayPricer } from './rays/scoreFan.ts';
import type { Selector } from './tiered/selectLocalGoal.ts';

export interface Steering {
  velocity: Velocity;
  /** Present when the navigator has just decided anew. A live robot walks a high-risk leg only once it is approved. */
  decision?: ExplainedDecision;
}

/** Turns the robot's state into velocity commands, on the way to one goal. */
export interface Navigator {
  /** Asked ten times a second. Nothing, if it sees no way on. */
  steer(state: RobotState): Promise<Steering | undefined>;
  /** The robot has been moved off its course, so whatever was committed no longer holds. */
  reconsider(): void;
}

/** What a navigator is made from. */
export interface Errand {
  scene: Scene;
  goalIndex: number;
  goal: MapPoint;
  /** The goal is only a window's end, which is worth no risk of its own. */
  isOnTheWay?: boolean;
  /** The fields to the goal, solved only for a navigator that asks. */
  fields(): Promise<TieredFields>;
  speedMps: number;
  /** For a navigator that samples. */
  seed: number;
  /** Takes the reference tracker's place, for the one controller that it was learned with. */
  createTracker?: () => Tracker;
  /** Takes Algorithm 1's place, in an ablation. */
  select?: Selector;
  /** Takes the place of the field's own price for a ray, in an ablation. */
  priceRay?: RayPricer;
  /** Of the controller that walks, where that is known. */
  motion?: MotionModel;
  /** Closed ground as a live robot knows it. It changes as the robot looks, ahead of the scene. */
  seen?: ClosedMask;
}

/** One way of navigating, as a mission uses it. */
export interface Method {
  /** How a perfect robot would go from a pose to the goal. Where it cannot, it throws `explainNoRoute`'s refusal. */
  plan(errand: Errand, from: Pose): Promise<Passage[]>;
  create(errand: Errand): Navigator | Promise<Navigator>;
}
