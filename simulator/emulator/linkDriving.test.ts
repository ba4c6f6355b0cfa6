import { describe, expect, test } from 'vitest';
import { toDeg, wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, pointAlong } from '#app/geometry/frames.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { FIRMWARES } from './faults.ts';
import { bareRig, FORWARD, rig, START } from './testing/rig.ts';

const MOVE = 1008;

describe('velocities', () => {
  test('stream at 20 Hz, ramp up to the cap, and end in a zero Move and StopMove', async () => {
    const { clock, operator, heard, requests, walk, succeed } = await rig();
    heard.length = 0;
    await walk({ ...STANDSTILL, forwardMps: 3 }, 3);
    const moves = requests();
    const speeds = moves.map(({ parameter }) => parameter.x);
    expect(moves.length).toBeGreaterThanOrEqual(59);
    expect(Math.max(...moves.slice(1).map(({ atS }, index) => atS - moves[index].atS))).toBeLessThan(0.07);
    expect(Math.max(...speeds)).toBeCloseTo(0.6);
    expect(speeds.findIndex((speed) => speed > 0.59)).toBeGreaterThanOrEqual(11);
    expect(speeds.filter((speed) => speed > 0 && speed < 0.2)).toEqual([]);

    await succeed(operator.stop('operator'));
    await clock.advance(1);
    expect(requests().slice(-2)).toMatchObject([{ id: MOVE, parameter: { x: 0, y: 0, z: 0 } }, { id: 1003 }]);
  });

  test('only the newest is sent, and none from before the start', async () => {
    const { clock, operator, planner, heard, requests, succeed } = await rig();
    await succeed(planner.command(FORWARD));
    await succeed(operator.arm('mission'));
    heard.length = 0;
    await clock.advance(0.1);
    void planner.command(FORWARD);
    void planner.command({ ...STANDSTILL, yawRateRadps: 0.5 });
    await clock.advance(0.25);
    expect(requests().filter(({ parameter }) => parameter.x !== 0)).toEqual([]);
    expect(requests().at(-1).parameter.z).toBeGreaterThan(0.2);
  });

  test('a speed in the dead band still moves the robot, and one under half the floor does not', async () => {
    const { emulator, clients, walk, travelM } = await rig();
    await walk({ ...STANDSTILL, forwardMps: 0.11 }, 5);
    expect(distanceM(START, emulator.truth().pose)).toBeGreaterThan(0.3);
    clients.command = { ...STANDSTILL, forwardMps: 0.09 };
    expect(await travelM()).toBeLessThan(0.25);
  });

  test('"ai" mode lowers the caps to its own', async () => {
    const { seen, walk } = await rig({ firmware: 'ai' }, { caps: { forwardMps: 1 } });
    await walk({ ...STANDSTILL, forwardMps: 1 });
    expect(seen.telemetry.sent.forwardMps).toBeCloseTo(0.6);
  });

  test('a key that is let go stands the robot, and the next press moves it again', async () => {
    const { clock, operator, planner, seen, succeed, travelM } = await rig();
    await succeed(operator.arm('teleop'));
    for (let press = 0; press < 2; press++) {
      const release = clock.every(0.1, () => void operator.teleop(FORWARD));
      await clock.advance(2);
      expect(seen.telemetry.velocity.forwardMps).toBeGreaterThan(0.3);
      release();
      await succeed(planner.command(FORWARD));
      expect(await travelM()).toBeLessThan(0.6);
    }
    expect(seen.status).toMatchObject({ driver: 'teleop', stop: null });
  });

  test('the plain ROS 2 profile drives, and stops a driver that drops zero twists at once', async () => {
    const { emulator, operator, heard, walk, succeed, travelM } = await rig({}, { profile: 'ros2' });
    await walk(FORWARD, 3);
    expect(distanceM(START, emulator.truth().pose)).toBeGreaterThan(0.7);
    await succeed(operator.stop('operator'));
    expect(await travelM()).toBeLessThan(0.4);
    expect(new Set(heard.map(({ topic }) => topic))).toEqual(new Set(['/cmd_vel']));
    expect(await operator.posture('stand')).toMatchObject({
      status: 'refused',
      message: expect.stringMatching(/hand remote/),
    });
  });
});

describe('goals', () => {
  test('the local goal and the route are published, and move nothing', async () => {
    const { planner, heard, walk, succeed, travelM } = await rig();
    await walk(STANDSTILL, 0.5);
    await succeed(planner.localGoal({ xM: 1, yM: 2, yawRad: Math.PI }));
    await succeed(planner.route(Array.from({ length: 5000 }, (_, index) => ({ xM: 0, yM: index }))));
    expect(await travelM(1)).toBeLessThan(0.05);
    const last = (name) => heard.findLast(({ topic }) => topic === name).message;
    expect(last('/footfall/local_goal')).toMatchObject({
      header: { frame_id: 'odom' },
      pose: { position: { x: 1, y: 2 }, orientation: { z: 1 } },
    });
    const { poses } = last('/footfall/route');
    expect(poses.length).toBeLessThan(250);
    expect(poses.at(-1).pose).toMatchObject({
      position: { y: 4999 },
      orientation: { z: expect.closeTo(Math.SQRT1_2) },
    });
  });

  test.each(['unitree', 'ros2'])(
    'alone, under %s, a goal is walked to and any stop cancels it',
    async (profile) => {
      const { clock, emulator, planner, seen, clients, walk, succeed, travelM } = await rig(
        {},
        { profile, goalAlone: true },
      );
      await walk(FORWARD, 0.2);
      const { pose } = seen.telemetry;
      const near = { ...pointAlong(pose, pose.yawRad + 0.5, 1.2), yawRad: 0 };
      await succeed(planner.localGoal(near));
      await clock.advance(5);
      expect(distanceM(seen.telemetry.pose, near)).toBeLessThan(0.35);
      expect(seen.status.isAvoiding).toBe(profile === 'unitree');

      await succeed(planner.localGoal({ ...pointAlong(near, pose.yawRad, 8), yawRad: 0 }));
      await clock.advance(2);
      expect(seen.telemetry.velocity.forwardMps).toBeGreaterThan(0.2);
      clients.command = undefined;
      expect(await travelM()).toBeLessThan(1);
      expect(seen.status).toMatchObject({ stop: { cause: 'planner-silent' }, isAvoiding: false });
      expect(emulator.robot.services.isRemoteTaken).toBe(false);
    },
  );

  test('a stop during the start of a goal-alone mission wins', async () => {
    const { clock, emulator, operator, seen } = await rig({}, { goalAlone: true });
    const arming = operator.arm('mission');
    void operator.stop('operator');
    expect(await clock.finish(arming)).toMatchObject({ status: 'refused' });
    await clock.advance(0.2);
    expect(seen.status.driver).toBeNull();
    expect(emulator.robot.services.isRemoteTaken).toBe(false);
  });
});

describe('postures', () => {
  test.each(FIRMWARES)('under %s firmware it stands up, walks, lies down and recovers', async (firmware) => {
    const { clock, emulator, operator, seen, connect, succeed, walk } = await bareRig({
      firmware,
      motion: 'lying',
    });
    await connect();
    expect(seen.status.firmwareMode).toBe(firmware === 'early' ? null : firmware);
    expect(await operator.arm('mission')).toMatchObject({
      status: 'refused',
      message: expect.stringMatching(/lying down/),
    });
    await succeed(operator.posture('stand'));
    await walk();
    expect(distanceM(START, emulator.truth().pose)).toBeGreaterThan(0.3);
    await succeed(operator.posture('lie-down'));
    expect(seen.status.driver).toBeNull();
    expect(emulator.robot.body.motion).toBe('lying');

    emulator.startFault('fall');
    await clock.advance(0.2);
    expect(await operator.posture('stand')).toMatchObject({
      status: 'refused',
      message: expect.stringMatching(/Use Recover/),
    });
    await succeed(operator.posture('recover'));
    await succeed(operator.arm('mission'));
  });

  test('a stop between StandUp and BalanceStand leaves the joints locked', async () => {
    const { clock, emulator, operator } = await rig({ motion: 'lying' });
    const standing = operator.posture('stand');
    await clock.advance(2.5);
    void operator.stop('operator');
    expect(await clock.finish(standing)).toMatchObject({ status: 'refused' });
    await clock.advance(2);
    expect(emulator.robot.body.motion).toBe('locked');
  });

  test('Damp is sent only on its words', async () => {
    const { clock, emulator, operator, succeed } = await rig();
    expect(await operator.damp()).toMatchObject({ status: 'refused' });
    await succeed(operator.stop('operator'));
    await clock.advance(0.2);
    expect(emulator.robot.body.motion).toBe('ready');
    await succeed(operator.damp('let the robot fall'));
    expect(emulator.robot.body.motion).toBe('damped');
  });

  test.each([
    ['not-implemented', /code 3203: its firmware does not have/],
    ['no-replies', /did not answer BalanceStand/],
  ])('a request that meets "%s" is refused with the cause', async (fault, message) => {
    const { clock, emulator, operator } = await rig({ motion: 'locked' });
    emulator.startFault(fault);
    expect((await clock.finish(operator.posture('stand'))).message).toMatch(message);
  });
});

describe('telemetry', () => {
  test('the robot goes where its heading points, in a frame that starts off zero', async () => {
    const { seen, walk } = await rig();
    const from = seen.telemetry.pose;
    expect(Math.hypot(from.xM, from.yM)).toBeGreaterThan(0.5);
    expect(Math.abs(wrapRad(from.yawRad - START.yawRad))).toBeGreaterThan(0.2);
    await walk(FORWARD, 4);
    expect(Math.abs(wrapRad(bearingRad(from, seen.telemetry.pose) - from.yawRad))).toBeLessThan(0.25);
  });

  test('the odometry drifts as it is set to', async () => {
    const { emulator, seen, clients, walk, travelM } = await rig({
      drift: { distanceShare: 0.1, degPerMinute: 30 },
    });
    const from = seen.telemetry;
    await walk(FORWARD, 6);
    clients.command = STANDSTILL;
    await travelM();
    const { pose, timeS } = seen.telemetry;
    const truth = emulator.truth().pose;
    expect(distanceM(from.pose, pose) / distanceM(START, truth)).toBeCloseTo(1.1, 1);
    const creepDeg = toDeg(wrapRad(pose.yawRad - from.pose.yawRad - (truth.yawRad - START.yawRad)));
    expect(creepDeg).toBeCloseTo((timeS - from.timeS) / 2, 0);
  });

  test('joints, power and energy agree with the physics, and the battery drains', async () => {
    const { clock, emulator, seen, walk } = await rig({ batteryPercent: 50.01 });
    expect(seen.telemetry.battery.percent).toBe(51);
    await clock.advance(1);
    expect(seen.telemetry.jointsRad).toEqual(emulator.truth().jointsRad.map((rad) => expect.closeTo(rad, 1)));
    await walk(FORWARD, 8);
    expect(seen.telemetry.energyJ / emulator.truth().energyJ).toBeCloseTo(1, 1);
    expect(seen.telemetry.battery.percent).toBe(50);
    expect(seen.telemetry.battery.powerW).toBeGreaterThan(70);
  });

  test('the height map shows an obstacle where it is, and nothing behind it', async () => {
    const { clock, emulator, seen } = await rig();
    emulator.robot.addObstacle({ ...pointAlong(START, START.yawRad + 1, 2), radiusM: 0.3, heightM: 0.5 });
    await clock.advance(1.2);
    const { heightMap: map, telemetry } = seen;
    const heightM = (rangeM) => {
      const { xM, yM } = pointAlong(telemetry.pose, telemetry.pose.yawRad + 1, rangeM);
      return map.heightsM[cellAt(map, xM - map.corner.xM, yM - map.corner.yM)];
    };
    const rangesM = [1.64, 1.67, 1.7, 1.73, 1.76, 1.79];
    expect(Math.max(...rangesM.map(heightM).filter(Number.isFinite)) - heightM(1)).toBeCloseTo(0.5, 1);
    expect(telemetry.zM - heightM(1)).toBeCloseTo(0.33, 1);
    expect(heightM(3)).toBeNaN();
  });

  test('stamps that are far off and out of order change nothing', async () => {
    const { emulator, seen, walk } = await rig();
    emulator.startFault('bad-stamps');
    await walk(FORWARD, 3);
    expect(seen.telemetry.poseAgeS).toBeLessThan(0.1);
  });
});
