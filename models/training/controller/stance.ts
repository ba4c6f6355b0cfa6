import { join } from 'node:path';
import { JOINT_NAMES } from '#app/robot/go2Body.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { loadController, SPEC_FILE } from '#simulator/controller/controller.ts';
import { writeJson } from '#simulator/node/files.ts';
import { createSimulation } from '#simulator/simulation.ts';
import { JOINT_REFLECTION } from './mirror.ts';

const SHUFFLE = { ...STANDSTILL, forwardMps: 0.1 };
const SHUFFLE_S = 2;
const SETTLE_S = 2;
const DECIMALS = 3;

/**
 * Notes in the spec how a trained controller likes to stand. A robot set down with its feet elsewhere would brace
 * its legs against each other, and draw a third more power, until it first walked.
 */
export async function writeStance(folder: string, gravityMps2: number): Promise<void> {
  const controller = await loadController(folder);
  const simulation = await createSimulation(controller);
  try {
    const [robot] = simulation.robots;
    const ground = { heightM: () => 0, sampleAtM: 0 };
    robot.place({ ground, pose: { xM: 0, yM: 0, yawRad: 0 }, seed: 0, noiseGain: 0, gravityMps2 });
    robot.command(SHUFFLE);
    await simulation.advance(SHUFFLE_S);
    robot.command(STANDSTILL);
    await simulation.advance(SETTLE_S);
    const { jointsRad, nonFootContact, fault } = robot.state();
    if (fault || nonFootContact) return;

    const evenRad = JOINT_REFLECTION.map(
      ({ from, sign }, joint) => (jointsRad[joint] + sign * jointsRad[from]) / 2,
    );
    const { spec } = controller;
    const stance = spec.joints.map((name) => Number(evenRad[JOINT_NAMES.indexOf(name)].toFixed(DECIMALS)));
    await writeJson(join(folder, SPEC_FILE), { ...spec, stance });
  } finally {
    simulation.dispose();
    await controller.dispose();
  }
}
