import { expect, onTestFinished } from 'vitest';
import { distanceM } from '#app/geometry/frames.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { createHeightGrid } from '#app/terrain/heightGrid.ts';
import { SteppedClock } from '#robot-link/SteppedClock.ts';
import { linkWithClients } from '#robot-link/testing/clients.ts';
import { loadController } from '../../controller/controller.ts';
import { startEmulator } from '../startEmulator.ts';

/** Not along an axis, so that a mixed-up frame shows. */
export const START = { xM: 10, yM: 10, yawRad: 0.7 };
export const FORWARD = { ...STANDSTILL, forwardMps: 0.6 };

const terrain = createHeightGrid({ width: 300, height: 300, cellM: 0.1 }, () => 0);
const controller = await loadController('blind');

/** An emulator on level ground that lasts for one test. `heard` lists what clients have published to it. */
export async function emulatorOnFlat(options = {}) {
  const heard = [];
  const onMessage = (topic, message) => heard.push({ topic, message, atS: options.clock?.nowS() });
  const emulator = await startEmulator({ terrain, controller, start: START, onMessage, ...options });
  onTestFinished(() => emulator.close());
  const requests = (service = 'sport') =>
    heard
      .filter(({ topic }) => topic === `/api/${service}/request`)
      .map(({ message, atS }) => ({
        id: message.header.identity.api_id,
        parameter: message.parameter ? JSON.parse(message.parameter) : undefined,
        atS,
      }));
  return { emulator, heard, requests };
}

/** A link and an emulator in lockstep over a real WebSocket, not yet connected. */
export async function bareRig(robot = {}) {
  const clock = new SteppedClock();
  const parts = { clock, ...(await emulatorOnFlat({ clock, ...robot })), ...linkWithClients(clock) };
  const { emulator, operator, clients, seen } = parts;
  const succeed = async (call) => expect(await clock.finish(call)).toMatchObject({ status: 'ok' });
  return {
    ...parts,
    succeed,
    connect: (settings = {}) => clock.finish(operator.connect({ url: emulator.url, ...settings })),
    async walk(command = FORWARD, seconds = 2) {
      await succeed(operator.arm('mission'));
      clients.command = command;
      await clock.advance(seconds);
      expect(seen.status.driver).toBe('mission');
    },
    /** How far the robot goes from now on. It must have come to rest. */
    async travelM(seconds = 3) {
      const from = emulator.truth().pose;
      await clock.advance(seconds - 0.5);
      const late = emulator.truth().pose;
      await clock.advance(0.5);
      expect(distanceM(late, emulator.truth().pose)).toBeLessThan(0.03);
      return distanceM(from, emulator.truth().pose);
    },
  };
}

/** The same, connected to a robot that is ready to walk. */
export async function rig(robot = {}, settings = {}) {
  const parts = await bareRig({ motion: 'ready', ...robot });
  expect(await parts.connect(settings)).toMatchObject({ status: 'ok', value: { connection: 'connected' } });
  return parts;
}
