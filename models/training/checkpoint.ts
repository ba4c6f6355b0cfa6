import { readFile } from 'node:fs/promises';
import { decode, encode } from 'cbor-x';
import { z } from 'zod';
import { RefusalError } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { reading, writeWhole } from '#simulator/node/files.ts';

/** The live arrays of a job, by name. A checkpoint is restored into them in place. */
export type JobState = Record<string, Float32Array | Float64Array>;

const checkpointSchema = z.object({
  /** What the job was asked for, so that a different job does not resume it. */
  job: z.string(),
  state: z.record(z.string(), z.union([z.instanceof(Float32Array), z.instanceof(Float64Array)])),
});

export type Checkpoint = z.output<typeof checkpointSchema>;

export async function writeCheckpoint(path: string, job: string, state: JobState): Promise<void> {
  await writeWhole(path, encode({ job, state }));
}

export async function readCheckpoint(path: string): Promise<Checkpoint> {
  const data = await reading(path, async (file): Promise<unknown> => decode(await readFile(file)));
  return parseOrRefuse(checkpointSchema, data, 'invalid-input', path);
}

/** Refuses, and changes nothing, unless the checkpoint holds every array at its length. */
export function restoreState(state: JobState, { state: saved }: Checkpoint): void {
  const misfit = Object.keys(state).find(
    (name) => !(name in saved) || saved[name].length !== state[name].length,
  );
  if (misfit) {
    throw new RefusalError(
      'invalid-input',
      `The checkpoint is of another network: its "${misfit}" does not fit.`,
    );
  }
  for (const [name, values] of Object.entries(state)) values.set(saved[name]);
}
