import { HEADING_COUNT, wrapRad } from '#app/geometry/angles.ts';
import { bearingRad } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { Accuracy } from '#app/planner/packCard.ts';
import { createRandom } from '#app/random.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { cellAt, type GridShape } from '#app/terrain/heightGrid.ts';
import { stridesOf } from '#planner-worker/ground/strides.ts';
import { runPriorModel } from '#planner-worker/packs/learned/learnedSurvey.ts';
import {
  priorInputs,
  ROUTE_CHANNELS,
  ROUTE_INPUTS,
  ROUTE_TILING,
  routeInputs,
} from '#planner-worker/packs/learned/mapFeatures.ts';
import { openModel } from '#planner-worker/packs/learned/model.ts';
import { cutWindow } from '#planner-worker/packs/learned/tiles.ts';
import { TURN_S_PER_RAD } from '#planner-worker/packs/pack.ts';
import { fit } from '../fit.ts';
import { mul } from '../graph/arithmetic.ts';
import { encodeModel } from '../graph/encode.ts';
import { compile, compileGradients } from '../graph/program.ts';
import { sum } from '../graph/shaping.ts';
import { BATCH, input, parametersOf } from '../graph/tensor.ts';
import { bySplit, type Atlas, type Chart } from './atlas.ts';
import type { RouteRecord } from './collectRoutes.ts';
import { routeNetwork } from './mapNetworks.ts';
import { relativeMae, type Paired } from './scores.ts';
import { keptPath, type Progress, type Workshop } from './workshop.ts';

const EPOCHS = 4;
const RATE = 1e-3;
const WEIGHT_DECAY = 0.01;
/** An error beyond this pulls no harder, so that one long recovery does not bend a map's times. */
const HUBER_S = 1;
const WEIGHT_STREAM = 44;

export interface RouteModel {
  model: Uint8Array;
  score: Accuracy['routes'];
}

/** A route's time is linear in the network's outputs: `seconds` for each unit of the output at `at`. */
type Terms = { at: number; seconds: number }[];

interface Lesson {
  chart: Chart;
  routes: { terms: Terms; timeS: number }[];
}

/** On an image that holds the map and a halo round it. */
function termsOf(grid: GridShape, side: number, { poses }: RouteRecord): Terms {
  const { halo } = ROUTE_TILING;
  const at = (cell: number, channel: number): number =>
    (channel * side + Math.floor(cell / grid.width) + halo) * side + (cell % grid.width) + halo;
  return poses.slice(1).flatMap((to, leg) => {
    const from = poses[leg];
    const { runM, edges } = stridesOf(grid, from, to);
    const turnRad = Math.abs(wrapRad(bearingRad(from, to) - from.yawRad));
    return [
      { at: at(cellAt(grid, from.xM, from.yM), HEADING_COUNT), seconds: TURN_S_PER_RAD * turnRad },
      ...edges.map((edge) => ({ at: at(edge >> 3, edge & 7), seconds: runM / CRUISE_SPEED_MPS })),
    ];
  });
}

function timeOf(terms: Terms, multipliers: Float32Array): number {
  return terms.reduce((total, { at, seconds }) => total + seconds * multipliers[at], 0);
}

/** Learns from the durations of whole routes. A step takes one map, and all its routes. */
export async function trainRouteTime(
  workshop: Workshop,
  atlas: Atlas,
  data: { priorModel: Uint8Array; routesByMap: RouteRecord[][] },
  onProgress: Progress,
): Promise<RouteModel> {
  const { folder, seed } = workshop;
  const { halo } = ROUTE_TILING;
  const side = atlas.train[0].layers.width + 2 * halo;
  const { train, test } = bySplit(atlas, (chart): Lesson[] => {
    const routes = data.routesByMap[chart.mapIndex].map((route) => ({
      terms: termsOf(chart.layers, side, route),
      timeS: route.timeS,
    }));
    return routes.length > 0 ? [{ chart, routes }] : [];
  });

  const priors = await openModel(data.priorModel);
  const network = routeNetwork(createRandom(seed, WEIGHT_STREAM));
  const multipliers = network(input('image', [BATCH, ROUTE_INPUTS, side, side]));
  // The graph cannot gather along a route, so the loss's gradient is worked out outside it and fed in as `pull`.
  const surrogate = sum(mul(multipliers, input('pull', [BATCH, ROUTE_CHANNELS, side, side])));
  const parameters = parametersOf(surrogate);
  const [forward, learner] = [
    await compile({ multipliers }),
    await compileGradients(surrogate, parameters, {}),
  ];

  async function predict({ chart, routes }: Lesson): Promise<{ image: Float32Array; times: Paired[] }> {
    const terrain = priorInputs(chart.layers);
    const image = cutWindow(routeInputs(terrain, await runPriorModel(priors, terrain)), {
      column: -halo,
      row: -halo,
      side,
    });
    const outputs = await forward.run({ image });
    return {
      image,
      times: routes.map(({ terms, timeS }) => ({
        predicted: timeOf(terms, outputs.multipliers),
        observed: timeS,
      })),
    };
  }

  try {
    await fit(
      {
        parameters,
        steps: EPOCHS * train.length,
        rate: RATE,
        weightDecay: WEIGHT_DECAY,
        async gradientsOf(random) {
          const lesson = train[random.index(train.length)];
          const { image, times } = await predict(lesson);
          const pull = new Float32Array(ROUTE_CHANNELS * side * side);
          times.forEach(({ predicted, observed }, index) => {
            const errorS = clamp(predicted - observed, -HUBER_S, HUBER_S);
            for (const { at, seconds } of lesson.routes[index].terms)
              pull[at] += (errorS * seconds) / times.length;
          });
          return { gradients: (await learner.run({ image, pull })).gradients, loss: relativeMae(times) ?? 0 };
        },
      },
      { checkpointPath: keptPath(folder, 'routeTime.checkpoint'), seed, onProgress },
    );
    const times: Paired[] = [];
    for (const lesson of test) times.push(...(await predict(lesson)).times);
    const tile = input('image', [BATCH, ROUTE_INPUTS, ROUTE_TILING.side, ROUTE_TILING.side]);
    return {
      model: encodeModel({ multipliers: network(tile) }),
      score: { samples: times.length, timeRelativeMae: relativeMae(times) },
    };
  } finally {
    await Promise.all([forward.dispose(), learner.dispose()]);
  }
}
