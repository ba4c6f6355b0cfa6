import { Tensor as RuntimeTensor } from 'onnxruntime-node';
import { createSession } from '#simulator/node/onnx.ts';
import { encodeModel } from './encode.ts';
import { gradients } from './gradients.ts';
import { BATCH, inOrder, isInput, isParameter, sizeOf, type Parameter, type Tensor } from './tensor.ts';

/** Flat arrays, by the name of their input. The batch size follows from their lengths. */
export type Feeds = Record<string, Float32Array>;

export interface Program<Result> {
  run(feeds: Feeds): Promise<Result>;
  dispose(): Promise<void>;
}

/** Readies tensors for computing, each time with the parameters' values as they then are. */
export async function compile<Name extends string>(
  outputs: Record<Name, Tensor>,
): Promise<Program<Record<Name, Float32Array>>> {
  const session = await createSession(encodeModel(outputs, 'fed'));
  const tensors = inOrder(Object.values(outputs));
  const inputs = tensors.filter(isInput);
  const weights = Object.fromEntries(
    tensors.filter(isParameter).map(({ name, values, shape }) => [name, new RuntimeTensor(values, shape)]),
  );
  return {
    async run(feeds) {
      const fed = { ...weights };
      for (const { name, shape } of inputs) {
        if (!(name in feeds)) throw new RangeError(`The input "${name}" was not given.`);
        const batch = feeds[name].length / sizeOf(shape.slice(1));
        fed[name] = new RuntimeTensor(feeds[name], shape[0] === BATCH ? shape.with(0, batch) : shape);
      }
      const results = Object.entries(await session.run(fed)).map(([name, { data }]) => [name, data]);
      return Object.fromEntries(results) as Record<Name, Float32Array>;
    },
    dispose: () => session.release(),
  };
}

export interface GradientResult<Name extends string> {
  /** In the order of the parameters. */
  gradients: Float32Array[];
  watched: Record<Name, Float32Array>;
}

/** One forward and backward pass of `loss`, which also gives the values of any `watched` tensors. */
export async function compileGradients<Name extends string>(
  loss: Tensor,
  parameters: readonly Parameter[],
  watched: Record<Name, Tensor>,
): Promise<Program<GradientResult<Name>>> {
  const names = parameters.map(({ name }) => `${name}:gradient`);
  const named = gradients(loss, parameters).map((gradient, index) => [names[index], gradient] as const);
  const program = await compile<string>({ ...watched, ...Object.fromEntries(named) });
  return {
    async run(feeds) {
      const results = await program.run(feeds);
      return { gradients: names.map((name) => results[name]), watched: results };
    },
    dispose: () => program.dispose(),
  };
}
