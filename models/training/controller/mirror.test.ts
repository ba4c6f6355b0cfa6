import { expect, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import { FrameReader } from '#simulator/controller/frameReader.ts';
import { frameSize } from '#simulator/controller/spec.ts';
import { TERMS } from '#simulator/controller/terms.ts';
import { loadEngine } from '#simulator/physics/engine.ts';
import { Walker } from '#simulator/walker.ts';
import { controllerSpec } from './design.ts';
import { frameReflection, JOINT_REFLECTION } from './mirror.ts';

const reflected = (values, reflection) => reflection.map(({ from, sign }) => sign * values[from]);

test('every term, reflected, is what a robot senses in the mirrored world', async () => {
  const frame = Object.entries(TERMS).map(([term, { size }]) => ({ term, size, scale: 1 }));
  const random = createRandom(1);
  const action = Array.from({ length: 12 }, () => random.uniform(-0.7, 0.7));
  const engine = await loadEngine();

  const [seen, seenMirrored] = [1, -1].map((side) => {
    const walker = new Walker(engine, controllerSpec('blind'));
    const ground = { heightM: (xM, yM) => 0.1 * xM + 0.2 * side * yM, sampleAtM: 0 };
    walker.place({ ground, pose: { xM: 0, yM: 0, yawRad: 0.4 * side }, seed: 0 });
    walker.command({ forwardMps: 0.5, leftMps: 0.3 * side, yawRateRadps: 0.7 * side });
    const actions = Float32Array.from(side > 0 ? action : reflected(action, JOINT_REFLECTION));
    for (let step = 0; step < 5; step++) walker.act(actions, 0);
    walker.clock.tick(walker.commanded, side > 0 ? 0.1 : 0.1 + 0.5 / 2.2);
    const values = new Float32Array(frameSize(frame));
    new FrameReader(frame).read(walker, random, 0, values, 0);
    return [...values];
  });

  // The height field's diagonals have a handedness, so the two runs are close but not equal.
  const reflection = reflected(seen, frameReflection(frame));
  let start = 0;
  for (const { term, size } of frame) {
    const miss = (values) =>
      Math.hypot(...values.map((value, index) => value - seenMirrored[index]).slice(start, start + size));
    expect(miss(reflection), term).toBeLessThan(0.25 * miss(seen));
    start += size;
  }
});
