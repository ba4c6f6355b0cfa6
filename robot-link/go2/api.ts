import { z } from 'zod';
import { STANDSTILL, type Velocity } from '#app/robot/robot.ts';
import type { Service } from './topics.ts';

/**
 * The allow-list: neither the link nor the bridge sends any other id. Each means the same under every firmware. Left
 * out are the stunts, and whatever disables the remote's sticks or shuts the motion controller down.
 */
const API = {
  version: ['sport', 1],
  damp: ['sport', 1001],
  balanceStand: ['sport', 1002],
  stopMove: ['sport', 1003],
  standUp: ['sport', 1004],
  standDown: ['sport', 1005],
  recoveryStand: ['sport', 1006],
  move: ['sport', 1008],
  riseSit: ['sport', 1010],
  checkMode: ['motion_switcher', 1001],
  setAvoidance: ['obstacles_avoid', 1001],
  getAvoidance: ['obstacles_avoid', 1002],
  avoidingMove: ['obstacles_avoid', 1003],
  takeRemote: ['obstacles_avoid', 1004],
} as const satisfies Record<string, [Service, number]>;

export type ApiName = keyof typeof API;
export type Call = [api: ApiName, parameter?: object];

export const CODES = { ok: 0, notImplemented: 3203, badParameter: 3204, starting: 4205 } as const;
/** What `avoidingMove` takes its x, y and yaw for. */
export const AVOIDING_MODES = { velocity: 0, absoluteGoal: 2 } as const;

export function serviceOf(api: ApiName): Service {
  return API[api][0];
}

/** Undefined for an id that is not on the allow-list. */
export function apiNamed(service: Service, apiId: number): ApiName | undefined {
  return (Object.keys(API) as ApiName[]).find((name) => API[name][0] === service && API[name][1] === apiId);
}

export function moveCall({ forwardMps, leftMps, yawRateRadps }: Velocity): Call {
  return ['move', { x: forwardMps, y: leftMps, z: yawRateRadps }];
}

export const CANCEL_GOAL: Call = ['avoidingMove', { x: 0, y: 0, yaw: 0, mode: AVOIDING_MODES.velocity }];

/** Every stop. An avoiding Move never expires and mutes the hand remote, so both are undone, whoever began them. */
export const HALT: readonly Call[] = [
  moveCall(STANDSTILL),
  ['stopMove'],
  CANCEL_GOAL,
  ['takeRemote', { is_remote_commands_from_api: false }],
];

export function requestMessage(id: number, [api, parameter]: Call): object {
  const noreply = api === 'move' || api === 'avoidingMove';
  return {
    header: { identity: { id, api_id: API[api][1] }, lease: { id: 0 }, policy: { priority: 0, noreply } },
    parameter: parameter ? JSON.stringify(parameter) : '',
    binary: [],
  };
}

const identity = z.object({ id: z.number(), api_id: z.number() });

export const requestSchema = z.object({
  header: z.object({ identity, policy: z.object({ noreply: z.boolean() }) }),
  parameter: z.string(),
});
export type Request = z.output<typeof requestSchema>;

export const responseSchema = z.object({
  header: z.object({ identity, status: z.object({ code: z.int() }) }),
  data: z.string(),
});
export type Response = z.output<typeof responseSchema>;

export function responseTo(request: Request, code: number, data = ''): Response {
  return { header: { identity: request.header.identity, status: { code } }, data };
}
