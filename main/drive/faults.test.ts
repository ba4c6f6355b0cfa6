import { describe, expect, it } from 'vitest';
import { toDeg } from '#app/geometry/angles.ts';
import { distanceM } from '#app/geometry/frames.ts';
import { moveBy } from '#app/robot/motion.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { box } from '#planner-worker/testing/builders.ts';
import { hummocks, inYard, LEVEL, midStride } from './testing/yard.ts';

const ARRIVED = { phase: 'ended', summary: { outcome: 'arrived' } };
const paused = (cause) => ({ phase: 'paused', stop: { cause } });
const boulder = (xM, yM) => ({ xM, yM, radiusM: 0.3, heightM: 0.5 });
const MOVE = 1008;

/** The least room that the robot's centre ever has from a point, while it goes on to its end. */
async function nearestApproachM(yard, point) {
  let leastM = Infinity;
  await yard.until(() => {
    leastM = Math.min(leastM, distanceM(yard.pose(), point));
    return ['paused', 'ended'].includes(yard.desk.status.phase);
  });
  return leastM;
}

describe('a mission meets the faults that owners report', () => {
  it.each([
    ['silent', 'stale-pose'],
    ['drop', 'link-lost'],
    ['remote', 'remote'],
    ['ignores-move', 'not-moving'],
  ])('"%s" halts it within a metre, with an alarm, until the operator resumes', async (fault, cause) => {
    const yard = await midStride({ goals: [[6, 4]] });
    yard.emulator.startFault(fault);
    expect(await yard.travelM(6)).toBeLessThan(1);
    expect(yard.events.at(-1).severity).toBe('alarm');
    yard.emulator.endFault(fault);
    expect(await yard.travelM(6)).toBeLessThan(0.05);
    expect(yard.desk.status).toMatchObject(paused(cause));
    await yard.resume();
    expect(await yard.settle()).toMatchObject(ARRIVED);
  });

  it.each(['pose-jump', 'reboot'])(
    '"%s" voids its placement, and it goes on once placed again',
    async (fault) => {
      const yard = await midStride({ goals: [[6, 4]] });
      yard.emulator.startFault(fault);
      expect(await yard.travelM(4)).toBeLessThan(1);
      expect(yard.desk.status).toMatchObject({ ...paused('pose-jump'), placement: null });
      await yard.finish(yard.desk.link.posture('stand'));
      expect((await yard.resume()).message).toContain('not placed');

      const { xM, yM, yawRad } = yard.pose();
      await yard.finish(yard.desk.planner.placeRobot({ x: xM, y: yM, headingDeg: toDeg(yawRad) }));
      await yard.resume();
      expect(await yard.settle()).toMatchObject(ARRIVED);
      expect(yard.awayM(6, 4)).toBeLessThan(0.5);
    },
  );

  it('corrects a heading that drifts while the robot stands', async () => {
    const yard = await inYard({
      ground: (x, y) => 2.5 * hummocks(x, y),
      world: { drift: { distanceShare: 0, degPerMinute: 2 } },
    });
    await yard.clock.advance(60);
    expect(toDeg(Math.abs(yard.desk.status.placement.pose.yawRad - yard.pose().yawRad))).toBeLessThan(1);
  });

  it('settles at a goal behind it, on old firmware with bad stamps, streaming Move at 20 Hz', async () => {
    const yard = await inYard({
      start: { x: 2, y: 4, headingDeg: 140 },
      goals: [[4, 3]],
      world: { firmware: 'normal' },
    });
    yard.emulator.startFault('bad-stamps');
    await yard.setOff();
    yard.wire.length = 0;
    const { summary } = await yard.settle();
    expect(summary.outcome).toBe('arrived');
    const moves = yard.wire.filter(({ message }) => message.header.identity?.api_id === MOVE);
    expect(moves.length / summary.timeS).toBeCloseTo(20, 0);
    await yard.clock.advance(2);
    expect(await yard.travelM(3)).toBeLessThan(0.02);
    expect(yard.awayM(4, 3)).toBeLessThan(0.4);
  });

  it('stops a robot whose odometry has its axes mixed up', async () => {
    const yard = await inYard({ ground: LEVEL, world: { motion: 'ready' } });
    yard.emulator.startFault('swapped-axes');
    await yard.clock.advance(1);
    await yard.finish(yard.desk.planner.placeRobot(yard.mission.start));
    await yard.setOff();
    expect(await yard.settle()).toMatchObject(paused('wrong-way'));
    expect(yard.awayM(2, 4)).toBeLessThan(1);
  });

  it("cancels a goal that the robot's own stack walks to, which would never expire", async () => {
    const yard = await midStride({ link: { goalAlone: true } });
    await yard.finish(yard.desk.link.stop('operator'));
    expect(await yard.travelM(4)).toBeLessThan(1);
    await yard.resume();
    expect(await yard.settle()).toMatchObject(ARRIVED);
  });
});

describe('ground that the DEM does not show', () => {
  it('stops the robot, which then walks round it', async () => {
    const yard = await midStride({ goals: [[9, 4]] });
    const rock = boulder(6, 4);
    yard.emulator.robot.addObstacle(rock);
    expect(await nearestApproachM(yard, rock)).toBeGreaterThan(0.5);
    expect(yard.desk.status).toMatchObject(ARRIVED);
    expect(yard.emulator.truth().nonFootContact).toBe(false);
    expect(yard.events.map(({ message }) => message).join()).toContain('in its way');
    expect(yard.sightings.at(-1).obstacles).toContain(cellAt(yard.terrain, 5.7, 4));
  });

  it('pauses it where the only way round is through a zone', async () => {
    const zones = [box('keep-in', 0.5, 2.9, 11, 5.1)];
    const obstacles = [3.4, 4, 4.6].map((yM) => boulder(7, yM));
    const yard = await midStride({ zones, goals: [[9, 4]], world: { obstacles } });
    expect(await nearestApproachM(yard, obstacles[1])).toBeGreaterThan(1);
    expect(yard.desk.status).toMatchObject(paused('obstacle'));
  });

  it('is looked at before every step on a coarse DEM', async () => {
    const yard = await inYard({ cellM: 0.5, goals: [[10, 4]], world: { motion: 'ready' } });
    await yard.setOff();
    // From here on its lidar shows nothing.
    yard.emulator.robot.odometry.groundSeen = () => ({ sampleAtM: 0, heightM: () => NaN });
    expect((await yard.settle()).phase).toBe('paused');
    const furthestM = Math.max(...yard.frames.map(({ robot }) => robot.pose.xM));
    expect(furthestM).toSatisfy((xM) => xM > 4 && xM + 0.35 < 2 + 3.6);
  });
});

describe('a robot that does not know where it is', () => {
  it('keeps further from a zone the less sure it is, and waits to be re-anchored at a gap too narrow', async () => {
    const zones = [box('keep-out', 8, -1, 8.5, 3.55), box('keep-out', 8, 4.45, 8.5, 9)];
    const yard = await midStride({ ground: LEVEL, zones, goals: [[10.5, 4]] });
    const { placement, stop } = await yard.settle();
    expect(stop.message).toContain('Re-anchor');
    expect(placement.uncertaintyM).toBeGreaterThan(0.2);
    expect(yard.pose().xM).toBeLessThan(7.7);

    await yard.clock.advance(2);
    const { xM, yM, yawRad } = yard.pose();
    await yard.finish(yard.desk.planner.placeRobot({ x: xM, y: yM, headingDeg: toDeg(yawRad) }));
    await yard.resume();
    expect(await yard.settle()).toMatchObject(ARRIVED);
  });

  it('does not start while its uncertainty exceeds its clearance', async () => {
    const yard = await inYard({ ground: LEVEL });
    await yard.finish(yard.desk.planner.placeRobot({ ...yard.mission.start, withinM: 2 }));
    expect(yard.check('placement')).toMatchObject({
      verdict: 'failed',
      reason: expect.stringContaining('unsure'),
    });
  });

  it('is stopped when it finds itself outside the permitted area', async () => {
    const yard = await midStride({ ground: LEVEL, zones: [box('keep-in', 0.5, 3.4, 11, 4.6)] });
    const { odometry } = yard.emulator.robot;
    // Twice by less than a jump, as when the robot is shoved sideways.
    for (let shove = 0; shove < 2; shove++) {
      odometry.pose = moveBy(odometry.pose, 0, 0.3);
      await yard.clock.advance(0.05);
    }
    expect(await yard.settle()).toMatchObject(paused('left-area'));
  });

  it('has to be placed again after a new connection', async () => {
    const yard = await inYard();
    await yard.finish(yard.desk.link.disconnect());
    await yard.finish(yard.desk.link.connect(yard.errand.link));
    await yard.clock.advance(0.5);
    expect(yard.desk.status.placement).toBeNull();
    expect(yard.desk.route).toBeNull();
  });
});
