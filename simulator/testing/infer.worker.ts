import { loadController } from '../controller/controller.ts';
import { serveJobs } from '../node/workerPool.ts';

const controller = await loadController('blind');

/** Spends nearly all its time inside onnxruntime. */
serveJobs(async (rounds) => {
  const observations = new Float32Array(2048 * controller.spec.inputSize);
  for (let round = 0; round < rounds; round++) await controller.act(observations);
});
