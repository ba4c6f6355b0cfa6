import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { GO2_BODY } from '#app/robot/go2Body.ts';
import { createSkeleton, poseSkeleton } from './go2Rig.ts';

const { hipForwardM, hipLeftM, thighOutM, linkM } = GO2_BODY;
const sideM = hipLeftM + thighOutM;

function footOf(leg: number, change: object) {
  const skeleton = createSkeleton();
  const level = { pose: { xM: 0, yM: 0, yawRad: 0 }, zM: 0, pitchRad: 0, rollRad: 0 };
  poseSkeleton(skeleton, { ...level, jointsRad: new Array(12).fill(0), ...change });
  return [...skeleton.bones[3 + 3 * leg].localToWorld(new Vector3(0, 0, -linkM))];
}

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 6));

it('bends a leg as the robot does: the thigh back, the calf forward, the hip to the left', () => {
  const rearRight = (...anglesRad: number[]) => ({ jointsRad: [...new Array(9).fill(0), ...anglesRad] });
  const quarter = Math.PI / 2;
  expect(footOf(3, rearRight(0, quarter, -quarter))).toEqual(near(-hipForwardM - linkM, -sideM, -linkM));
  expect(footOf(3, rearRight(quarter, 0, 0))).toEqual(near(-hipForwardM, 2 * linkM - hipLeftM, -thighOutM));
});

it('pitches the nose down after turning', () => {
  const facingNorth = { pose: { xM: 5, yM: 7, yawRad: Math.PI / 2 }, zM: 1, pitchRad: Math.PI / 2 };
  expect(footOf(0, facingNorth)).toEqual(near(5 - sideM, 7 - 2 * linkM, 1 - hipForwardM));
});
