import { expect, it } from 'vitest';
import { toDeg } from '#app/geometry/angles.ts';
import { box } from '#planner-worker/testing/builders.ts';
import { inYard } from './testing/yard.ts';

const SLOW = { ...box('slow', 3, -1, 4, 9), speedMps: 0.25 };

it('a live robot slows for a zone, faces and waits at its goal through a pause, and returns', async () => {
  const yard = await inYard({
    goals: [[5, 4, { headingDeg: 90, waitS: 12 }]],
    zones: [SLOW],
    returnsToStart: true,
  });
  const planned = yard.desk.status.progress.remaining;
  const waiting = () => yard.frames.filter(({ mode }) => mode === 'waiting');
  await yard.setOff();
  await yard.until(() => waiting().length > 0);
  const { timeS: leftS } = yard.desk.status.progress.remaining;
  expect(await yard.travelM(8)).toBeLessThan(0.1);
  expect(Math.abs(toDeg(yard.pose().yawRad) - 90)).toBeLessThan(8);
  // The wait counts as progress, and so is not taken for a robot that drains faster than foretold.
  expect(yard.desk.status.battery.drainRatio).toBeLessThan(1.15);
  expect(leftS - yard.desk.status.progress.remaining.timeS).toBeGreaterThan(7);

  await yard.finish(yard.desk.link.stop('paused'));
  await yard.travelM(1);
  await yard.resume();
  const { summary, progress } = await yard.settle();
  expect(summary.outcome).toBe('arrived');
  expect(yard.awayM(2, 4)).toBeLessThan(0.5);
  expect(Math.abs(progress.predicted.timeS - planned.timeS)).toBeLessThan(2);
  expect(progress.actual.timeS / planned.timeS).toSatisfy((ratio) => ratio > 0.85 && ratio < 1.15);
  const inZone = yard.frames.filter(({ robot }) => robot.pose.xM > 3 && robot.pose.xM < 4);
  expect(
    Math.max(...inZone.map(({ command }) => Math.hypot(command.forwardMps, command.leftMps))),
  ).toBeCloseTo(0.25, 5);
  expect(yard.events.map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      'Reached goal 1. The robot waits there for 12 s.',
      'Left goal 1.',
      'Arrived at the start.',
    ]),
  );
});

it('a link that sends only goals cannot keep to a slow zone, and so fails the checks', async () => {
  const yard = await inYard({ zones: [SLOW], link: { goalAlone: true } });
  expect(yard.check('route')).toMatchObject({
    verdict: 'failed',
    reason: expect.stringContaining('Slow zones'),
  });
});
