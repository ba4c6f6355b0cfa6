import loadMujoco, { type MainModule } from '@mujoco/mujoco';

export type Engine = MainModule;

let loading: Promise<Engine> | undefined;

/** MuJoCo, loaded once for each thread. */
export function loadEngine(): Promise<Engine> {
  return (loading ??= loadMujoco());
}
