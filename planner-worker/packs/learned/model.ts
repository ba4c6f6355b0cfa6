import { Tensor } from 'onnxruntime-node';
import { createSession } from '#simulator/node/onnx.ts';

/** A stored network. It takes flat arrays by the names of its inputs, whose lengths give the batch size. */
export type Model = (feeds: Record<string, Float32Array>) => Promise<Record<string, Float32Array>>;

export async function openModel(bytes: Uint8Array): Promise<Model> {
  const session = await createSession(bytes);
  const ports = session.inputMetadata.map((port) => ({
    name: port.name,
    rowShape: port.isTensor ? port.shape.slice(1).map(Number) : [],
  }));
  return async (feeds) => {
    const tensors = ports.map(({ name, rowShape }) => {
      const batch = rowShape.reduce((rest, length) => rest / length, feeds[name].length);
      return [name, new Tensor(feeds[name], [batch, ...rowShape])] as const;
    });
    const results = Object.entries(await session.run(Object.fromEntries(tensors)));
    return Object.fromEntries(results.map(([name, { data }]) => [name, data as Float32Array]));
  };
}
