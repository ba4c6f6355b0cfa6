import { JOINT_COUNT } from '#app/robot/go2Body.ts';
import type { Controller } from './controller/controller.ts';
import { TICK_S } from './controller/spec.ts';
import { loadEngine } from './physics/engine.ts';
import { Walker, type SimulatedRobot } from './walker.ts';

/** Robots that share a controller, and nothing else: each has its own ground, clock and noise. */
export interface Simulation {
  readonly robots: readonly SimulatedRobot[];
  /** Walks every active robot for a whole number of ticks of 0.02 s. Await one call before making the next. */
  advance(seconds: number): Promise<void>;
  /** Frees the robots, which must not be used again. The controller stays the caller's. */
  dispose(): void;
}

/** The policy runs once for all robots, so 8 to 32 of them make the best use of a core. */
export async function createSimulation(controller: Controller, robotCount = 1): Promise<Simulation> {
  const engine = await loadEngine();
  const { spec } = controller;
  const walkers = Array.from({ length: robotCount }, () => new Walker(engine, spec));
  const observations = new Float32Array(robotCount * spec.inputSize);
  const stepsPerTick = Math.round(TICK_S / (spec.physicsDt * spec.decimation));

  async function controlStep(): Promise<void> {
    const active = walkers.filter((walker) => walker.isActive);
    if (active.length === 0) return;
    const runs = active.map((walker) => walker.run);
    active.forEach((walker, row) => walker.observe(observations, row * spec.inputSize));
    const actions = await controller.act(observations.subarray(0, active.length * spec.inputSize));
    active.forEach((walker, row) => {
      // While the policy ran, the robot may have been parked or placed anew.
      if (walker.isActive && walker.run === runs[row]) walker.act(actions, row * JOINT_COUNT);
    });
  }

  return {
    robots: walkers,
    async advance(seconds) {
      const ticks = Math.round(seconds / TICK_S);
      if (!(Math.abs(seconds / TICK_S - ticks) < 1e-6)) {
        throw new RangeError(`A simulation advances by multiples of ${TICK_S} s, not by ${seconds} s.`);
      }
      for (const walker of walkers) {
        if (walker.isActive && walker.ground?.follow) await walker.ground.follow(walker.state().pose);
      }
      for (let step = 0; step < ticks * stepsPerTick; step++) await controlStep();
    },
    dispose() {
      for (const walker of walkers.splice(0)) {
        walker.park();
        walker.physics.dispose();
      }
    },
  };
}
