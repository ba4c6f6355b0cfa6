import { responseTopic, STATE_TOPICS, type Topic } from '#robot-link/go2/topics.ts';

const frame = ({ name }: Topic, msg: unknown): string => JSON.stringify({ op: 'publish', topic: name, msg });

const LEVEL = { x: 0, y: 0, z: 0, w: 1 };
const { pose, sport, low, heightMap, remote } = STATE_TOPICS;

/** One of each way in which a message goes wrong. */
export const MALFORMED_FRAMES: readonly (string | Uint8Array)[] = [
  '',
  'null',
  '{"op":"publish","topic":',
  // rosbridge writes a bare NaN in an array of fixed length.
  `{"op":"publish","topic":"${sport.name}","msg":{"position":[NaN,0,0]}}`,
  Uint8Array.of(0, 255, 254, 1),
  frame(pose, null),
  frame(pose, { pose: { position: { x: null, y: 0, z: 0 }, orientation: LEVEL } }),
  frame(pose, { pose: { position: { x: 1e300, y: 0, z: 0 }, orientation: LEVEL } }),
  frame(pose, { pose: { position: { x: 0, y: 0, z: 0 }, orientation: { ...LEVEL, w: 0 } } }),
  frame(sport, { error_code: 'walking', mode: [] }),
  frame(low, { motor_state: [], bms_state: { soc: 900 } }),
  frame(heightMap, { resolution: 0.06, width: 2 ** 31, height: 2 ** 31, origin: [0, 0], data: [] }),
  frame(heightMap, { resolution: 0.06, width: 128, height: 128, origin: [0, 0], data: [1, 2] }),
  frame(remote, { lx: 'left' }),
  frame(responseTopic('sport'), { header: 7 }),
];

export const FLOOD_FRAME = frame(remote, { lx: 0, ly: 0, rx: 0, ry: 0, keys: 0 });

export function oversizedFrame(): string {
  return frame(heightMap, { data: new Array<number>(2 ** 20).fill(0.125) });
}
