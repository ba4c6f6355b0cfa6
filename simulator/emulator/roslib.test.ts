import { Ros, Topic } from 'roslib';
import { expect, onTestFinished, test } from 'vitest';
import { distanceM } from '#app/geometry/frames.ts';
import { SteppedClock } from '#robot-link/SteppedClock.ts';
import { eventually } from '#robot-link/testing/cyclone.ts';
import { emulatorOnFlat, START } from './testing/rig.ts';

/** The emulator as a client sees it that shares no code with the link. */
async function roslibRig(robot) {
  const clock = new SteppedClock();
  const { emulator, heard } = await emulatorOnFlat({ clock, ...robot });
  const ros = new Ros({ url: emulator.url });
  onTestFinished(() => ros.close());
  await eventually(() => ros.isConnected);
  const topic = (name, messageType) => new Topic({ ros, name, messageType });
  const listen = (name, type) => {
    const messages = [];
    topic(name, type).subscribe((message) => messages.push(message));
    return messages;
  };
  const requests = topic('/api/sport/request', 'unitree_api/msg/Request');
  const request = async (api_id, parameter = {}) => {
    const before = heard.length;
    requests.publish({ header: { identity: { id: 7, api_id } }, parameter: JSON.stringify(parameter) });
    await eventually(() => heard.length > before);
  };
  const moveFor = async (seconds, x) => {
    const from = emulator.truth().pose;
    for (let sent = 0; sent < 2 * seconds; sent++) {
      await request(1008, { x, y: 0, z: 0 });
      await clock.advance(0.5);
    }
    return distanceM(from, emulator.truth().pose);
  };
  return { clock, emulator, listen, request, moveFor };
}

test('roslib stands the robot up, walks it and reads its state', async () => {
  const { clock, listen, request, moveFor } = await roslibRig();
  const responses = listen('/api/sport/response', 'unitree_api/msg/Response');
  const states = listen('/lf/sportmodestate', 'unitree_go/msg/SportModeState');
  const lows = listen('/lf/lowstate', 'unitree_go/msg/LowState');

  expect(await moveFor(2, 0.5)).toBeLessThan(0.05);
  expect(states.at(-1).error_code).toBe(1002);
  await request(1002);
  expect(await moveFor(2, 0.1)).toBeLessThan(0.05);
  expect(await moveFor(3, 0.5)).toBeGreaterThan(0.7);

  await request(1011, { data: 1 });
  await clock.advance(0.1);
  expect(responses.at(-1)).toEqual({
    header: { identity: { id: 7, api_id: 1011 }, status: { code: 3203 } },
    data: '',
    binary: [],
  });
  const { quaternion, rpy } = states.at(-1).imu_state;
  expect(Math.cos(2 * Math.atan2(quaternion[3], quaternion[0]) - rpy[2])).toBeCloseTo(1);
  expect(lows.at(-1).head).toBe('/u8=');
  expect(lows.at(-1).motor_state).toHaveLength(20);
  expect(lows.at(-1).bms_state.current).toBeLessThan(-2000);
});

test('one Move starts late, and runs out after a second', async () => {
  const { clock, emulator, request } = await roslibRig({ motion: 'ready' });
  await clock.advance(1);
  await request(1008, { x: 0.6, y: 0, z: 0 });
  await clock.advance(0.14);
  expect(Math.abs(emulator.truth().velocity.forwardMps)).toBeLessThan(0.03);
  await clock.advance(4);
  const walkedM = distanceM(START, emulator.truth().pose);
  expect(walkedM).toBeGreaterThan(0.3);
  expect(walkedM).toBeLessThan(0.6);
});

test('a robot that is still rising ignores BalanceStand', async () => {
  const { clock, request, moveFor } = await roslibRig({ motion: 'lying' });
  await clock.advance(2);
  await request(1004);
  await request(1002);
  expect(await moveFor(4, 0.5)).toBeLessThan(0.05);
});
