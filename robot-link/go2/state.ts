import { z } from 'zod';
import type { MotionState, OdometryHeightMap } from '#app/link/telemetry.ts';
import { JOINT_COUNT } from '#app/robot/go2Body.ts';
import { coordinateSchema } from './poses.ts';

/** Under "mcf" firmware the state is in `error_code`, and is no error. */
export const MCF_CODES: Record<MotionState, number[]> = {
  ready: [1013, 100, 1015, 1017, 2010],
  locked: [1002],
  lying: [1004, 2006],
  sitting: [1007],
  damped: [1001],
  busy: [1006],
};

/** Before "mcf" it is in `mode`. An idle robot, 0, stands but takes no Move. */
export const EARLIER_MODES: Record<MotionState, number[]> = {
  ready: [1, 3],
  locked: [6, 0],
  lying: [5],
  sitting: [10],
  damped: [7],
  busy: [8],
};

export const sportStateSchema = z.object({ error_code: z.int(), mode: z.int() });

/** Where the robot has not named its mode, a code in `error_code` gives "mcf" away. */
export function motionStateOf(
  state: z.output<typeof sportStateSchema>,
  firmwareMode: string | null,
): MotionState {
  const isMcf = firmwareMode === null ? state.error_code !== 0 : firmwareMode === 'mcf';
  const [table, code] = isMcf ? [MCF_CODES, state.error_code] : [EARLIER_MODES, state.mode];
  return (Object.keys(table) as MotionState[]).find((name) => table[name].includes(code)) ?? 'busy';
}

/** Unitree lists the right leg of each pair first, and we the left. The same swap goes either way. */
export function swapLegs<Value>(joints: readonly Value[]): Value[] {
  return Array.from({ length: JOINT_COUNT }, (_, joint) => joints[joint % 6 < 3 ? joint + 3 : joint - 3]);
}

export const lowStateSchema = z
  .object({
    motor_state: z.array(z.object({ q: z.number(), temperature: z.number() })).min(JOINT_COUNT),
    bms_state: z.object({ soc: z.number().min(0).max(100), current: z.number().min(-1e6).max(1e6) }),
    power_v: z.number().min(0).max(100),
    tick: z.number(),
  })
  .transform(({ motor_state: motors, bms_state: bms, power_v: voltageV, tick }) => ({
    jointsRad: swapLegs(motors).map(({ q }) => q),
    motorTemperaturesC: swapLegs(motors).map(({ temperature }) => temperature),
    // The current is in milliamperes, and negative on discharge.
    battery: { percent: bms.soc, voltageV, powerW: (-voltageV * bms.current) / 1000 },
    uptimeS: tick / 1000,
  }));
export type LowState = z.output<typeof lowStateSchema>;

/** A stick at rest reads a little off its centre. */
const STICK_SLACK = 0.05;

/** Whether the hand remote is being touched. */
export const remoteSchema = z
  .object({ lx: z.number(), ly: z.number(), rx: z.number(), ry: z.number(), keys: z.int() })
  .transform(
    ({ keys, ...sticks }) => keys !== 0 || Object.values(sticks).some((at) => Math.abs(at) > STICK_SLACK),
  );

export const EMPTY_CELL_M = 1e9;
const HIGHEST_CELL_M = 1e6;
const side = z.int().min(1).max(512);

export type SensedGround = Omit<OdometryHeightMap, 'timeS' | 'odometryEpoch'>;

export const heightMapSchema = z
  .object({
    resolution: z.number().min(0.01).max(1),
    width: side,
    height: side,
    origin: z.tuple([coordinateSchema, coordinateSchema]),
    data: z.custom<unknown[]>(Array.isArray),
  })
  .refine(({ width, height, data }) => data.length === width * height)
  .transform(({ resolution: cellM, width, height, origin, data }): SensedGround => ({
    width,
    height,
    cellM,
    // The origin is where cell 0 lies, so it is that cell's centre.
    corner: { xM: origin[0] - cellM / 2, yM: origin[1] - cellM / 2 },
    heightsM: Float32Array.from(data, (cell) =>
      typeof cell === 'number' && Math.abs(cell) <= HIGHEST_CELL_M ? cell : NaN,
    ),
  }));
