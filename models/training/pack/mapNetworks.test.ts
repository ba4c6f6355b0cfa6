import { expect, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import {
  PRIOR_CHANNELS,
  PRIOR_INPUTS,
  PRIOR_TILING,
  ROUTE_CHANNELS,
  ROUTE_INPUTS,
  ROUTE_TILING,
} from '#planner-worker/packs/learned/mapFeatures.ts';
import { openModel } from '#planner-worker/packs/learned/model.ts';
import { runTiled } from '#planner-worker/packs/learned/tiles.ts';
import { encodeModel } from '../graph/encode.ts';
import { BATCH, input } from '../graph/tensor.ts';
import { priorNetwork, routeNetwork } from './mapNetworks.ts';

test.each([
  ['prior', priorNetwork, PRIOR_INPUTS, PRIOR_CHANNELS, PRIOR_TILING],
  ['route-time', routeNetwork, ROUTE_INPUTS, ROUTE_CHANNELS, ROUTE_TILING],
])('the %s network leaves no seams between tiles', async (_name, create, inputs, outputs, { halo }) => {
  const random = createRandom(1);
  const network = create(random);
  const source = {
    width: 50,
    height: 35,
    channels: inputs,
    values: Float32Array.from({ length: 50 * 35 * inputs }, () => random.normal()),
  };
  async function tiled(inner, context) {
    const side = inner + 2 * context;
    const model = await openModel(encodeModel({ out: network(input('image', [BATCH, inputs, side, side])) }));
    return (
      await runTiled(source, { side, halo: context }, outputs, async (image) => (await model({ image })).out)
    ).values;
  }
  const whole = await tiled(50, halo);
  const seam = (values) =>
    values.reduce((worst, value, at) => Math.max(worst, Math.abs(value - whole[at])), 0);
  expect(seam(await tiled(20, halo))).toBeLessThan(1e-5);
  expect(seam(await tiled(20, 2))).toBeGreaterThan(1e-3);
});
