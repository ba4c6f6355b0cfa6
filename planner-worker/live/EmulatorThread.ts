import type { Worker } from 'node:worker_threads';
import type { Mission } from '#app/mission/mission.ts';
import { startWorker } from '#simulator/node/startWorker.ts';
import { ask } from '#simulator/node/workerPool.ts';

/** An emulated Go2 on a thread of its own, where neither it nor the planner can hold up the other. */
export class EmulatorThread {
  private worker: Worker | undefined;

  async start(mission: Mission): Promise<{ url: string }> {
    void this.stop();
    // To the link, an emulator that fails is a robot that has gone. It must not take the planner with it.
    const worker = startWorker('emulator', import.meta.url).on('error', (error) => console.error(error));
    this.worker = worker;
    try {
      return await ask(worker, mission);
    } catch (error) {
      await worker.terminate();
      throw error;
    }
  }

  async stop(): Promise<null> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
    return null;
  }
}
