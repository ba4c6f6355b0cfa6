import { describe, expect, test } from 'vitest';
import { distanceM, pointAlong } from '#app/geometry/frames.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { requestMessage } from '#robot-link/go2/api.ts';
import { requestTopic } from '#robot-link/go2/topics.ts';
import { plainClient } from '#robot-link/testing/clients.ts';
import { bareRig, FORWARD, rig, START } from './testing/rig.ts';

const fault = (name) => (parts) => parts.emulator.startFault(name);

describe('mid-stride', () => {
  test.each([
    ['the operator stops', 'operator', ({ operator }) => operator.stop('operator')],
    ['the planner stops', 'left-area', ({ planner }) => planner.stop('left-area', 'It left the area.')],
    ['the planner goes silent', 'planner-silent', ({ clients }) => (clients.command = undefined)],
    ['the planner dies', 'planner-silent', ({ link }) => link.replacePlanner()],
    ['the page dies', 'operator-silent', ({ clients }) => (clients.isPageAlive = false)],
    ['the app closes', 'closing', ({ link }) => link.close()],
    ['state stops coming', 'stale-pose', fault('silent')],
    ['the connection is cut', 'link-lost', fault('drop')],
    ['the pose jumps', 'pose-jump', fault('pose-jump')],
    ['the robot reboots', 'pose-jump', fault('reboot')],
    ['the robot falls', 'tilt', fault('fall')],
    ['the remote is touched', 'remote', fault('remote')],
    ['the joints lock', 'not-ready', ({ emulator }) => (emulator.robot.body.motion = 'locked')],
    ['a message is oversized', 'link-lost', fault('oversized')],
    ['messages flood', 'link-lost', fault('flood')],
  ])('when %s, the robot halts within 1 m and stays halted', async (_, cause, happen) => {
    const parts = await rig();
    await parts.walk();
    expect(parts.emulator.truth().velocity.forwardMps).toBeGreaterThan(0.3);
    await happen(parts);
    expect(await parts.travelM(4)).toBeLessThan(1);
    expect(parts.seen.status).toMatchObject({ driver: null, stop: { cause } });
  });

  test('a robot that ignores Move is noticed', async () => {
    const { clock, emulator, seen, walk } = await rig();
    emulator.startFault('ignores-move');
    await walk();
    await clock.advance(1.5);
    expect(seen.status.stop.cause).toBe('not-moving');
  });

  test('a robot whose axes are swapped is stopped within 1 m', async () => {
    const { emulator, seen, connect, walk, travelM } = await bareRig({ motion: 'ready' });
    emulator.startFault('swapped-axes');
    await connect();
    await walk(FORWARD, 0);
    expect(await travelM(5)).toBeLessThan(1);
    expect(seen.status.stop.cause).toBe('wrong-way');
  });

  test('it stops short of a boulder, says that nothing avoids it, and can back away', async () => {
    const boulder = { ...pointAlong(START, START.yawRad, 2.5), radiusM: 0.6, heightM: 0.5 };
    const { emulator, seen, walk, travelM } = await rig({ obstacles: [boulder] });
    await walk();
    expect(seen.status.isAvoiding).toBe(false);
    await travelM(5);
    expect(seen.status.stop.cause).toBe('obstacle');
    expect(emulator.truth().nonFootContact).toBe(false);
    const gapM = distanceM(emulator.truth().pose, boulder);
    await walk({ ...STANDSTILL, forwardMps: -0.3 }, 3);
    expect(distanceM(emulator.truth().pose, boulder)).toBeGreaterThan(gapM + 0.2);
  });
});

describe('after a stop', () => {
  test('the link reconnects by itself, and only the operator resumes', async () => {
    const { clock, emulator, planner, seen, walk, travelM } = await rig();
    await walk();
    const { odometryEpoch } = seen.telemetry;
    emulator.startFault('silent');
    await clock.advance(10);
    expect(seen.status.connection).toBe('reconnecting');
    expect(seen.telemetry).toMatchObject({ poseAgeS: expect.closeTo(10, 0), battery: null, motion: null });
    emulator.endFault('silent');
    await expect(planner.arm('mission')).rejects.toThrow(/not found/);
    expect(await travelM()).toBeLessThan(0.05);
    expect(seen.status).toMatchObject({ connection: 'connected', stop: { cause: 'stale-pose' } });
    expect(seen.telemetry.odometryEpoch).toBe(odometryEpoch);
    await walk();
    expect(seen.status.stop).toBeNull();
    expect(seen.telemetry.velocity.forwardMps).toBeGreaterThan(0.3);
  });

  test('a jump voids the placement, even while nothing drives', async () => {
    const { clock, emulator, seen } = await rig();
    const { odometryEpoch } = seen.telemetry;
    emulator.startFault('pose-jump');
    await clock.advance(0.2);
    expect(seen.telemetry.odometryEpoch).not.toBe(odometryEpoch);
  });

  test('the link neither fights the remote nor resumes against it', async () => {
    const { clock, emulator, operator, heard, walk } = await rig();
    await walk();
    emulator.startFault('remote');
    await clock.advance(0.3);
    heard.length = 0;
    await clock.advance(1);
    expect((await operator.arm('mission')).message).toMatch(/hand remote/);
    expect(heard).toEqual([]);
  });

  test('a planner that says it will be busy is waited for', async () => {
    const { planner, seen, clients, walk, succeed, travelM } = await rig();
    await walk();
    clients.command = undefined;
    await succeed(planner.hold());
    expect(await travelM()).toBeLessThan(0.5);
    expect(seen.status).toMatchObject({ driver: 'mission', stop: null });
  });
});

describe('connecting', () => {
  test('halts a robot that another program left walking, and hands the remote back', async () => {
    const { clock, emulator, connect, travelM } = await bareRig({ motion: 'ready' });
    const other = await plainClient(emulator.url, clock);
    const topic = requestTopic('obstacles_avoid');
    other.publish(topic, requestMessage(1, ['takeRemote', { is_remote_commands_from_api: true }]));
    other.publish(topic, requestMessage(2, ['avoidingMove', { x: 0.5, y: 0, yaw: 0, mode: 0 }]));
    await clock.advance(0.1);
    await other.close();
    await clock.advance(3);
    expect(emulator.truth().velocity.forwardMps).toBeGreaterThan(0.2);
    await connect();
    expect(await travelM()).toBeLessThan(0.5);
    expect(emulator.robot.services.isRemoteTaken).toBe(false);
  });

  test('an open socket with no robot behind it is not "connected", and the causes are listed', async () => {
    const { emulator, seen, connect } = await bareRig();
    emulator.startFault('silent');
    expect((await connect()).message).toMatch(/Wi-Fi or the wrong network interface.*Air or a Pro/);
    expect(seen.status.connection).toBe('disconnected');
    emulator.endFault('silent');
    expect(await connect()).toMatchObject({ status: 'ok' });
  });

  test('can be given up half way', async () => {
    const { clock, emulator, operator, seen } = await bareRig();
    const connecting = operator.connect({ url: emulator.url });
    void operator.disconnect();
    expect(await clock.finish(connecting)).toMatchObject({ status: 'refused' });
    await clock.advance(1);
    expect(seen).toMatchObject({ status: { connection: 'disconnected' }, telemetry: undefined });
  });
});

describe("rubbish from the robot's side", () => {
  test.each(['malformed', 'oversized', 'flood'])(
    '"%s" moves nothing, and the link outlives it',
    async (name) => {
      const { clock, emulator, seen, requests, walk, travelM } = await rig();
      emulator.startFault(name);
      expect(await travelM(2)).toBeLessThan(0.05);
      expect(
        requests().filter(({ parameter }) => parameter && (parameter.x || parameter.y || parameter.z)),
      ).toEqual([]);
      emulator.endFault(name);
      await clock.advance(1);
      await walk();
      expect(seen.telemetry.odometryEpoch).toBe(1);
    },
  );

  test('malformed messages are counted, and do not disturb a walk', async () => {
    const { emulator, seen, walk } = await rig();
    emulator.startFault('malformed');
    await walk();
    expect(seen.status.droppedMessages).toBeGreaterThan(1000);
  });
});
