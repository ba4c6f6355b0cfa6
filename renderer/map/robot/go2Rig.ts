import { Bone, BufferAttribute, Matrix4, Skeleton, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { GO2_BODY, LEG_JOINTS, LEGS } from '#app/robot/go2Body.ts';
import type { RobotState } from '#app/robot/robot.ts';
import { cssColour } from '../scene/textures.ts';
import { calfParts, hipParts, MM_PER_M, thighParts, trunkParts, type Part } from './go2Shapes.ts';

/** The trunk, then a link for each joint in the order of `RobotState.jointsRad`. */
export function createSkeleton(): Skeleton {
  const { hipForwardM, hipLeftM, thighOutM, linkM } = GO2_BODY;
  const trunk = new Bone();
  const links = LEGS.flatMap(({ front, left }) => {
    const [hip, thigh, calf] = LEG_JOINTS.map(() => new Bone());
    hip.position.set(hipForwardM * front, hipLeftM * left, 0);
    thigh.position.set(0, thighOutM * left, 0);
    calf.position.set(0, 0, -linkM);
    trunk.add(hip.add(thigh.add(calf)));
    return [hip, thigh, calf];
  });
  const bones = [trunk, ...links];
  // Each shape is drawn in its own link's frame, so there is no rest pose to undo.
  return new Skeleton(
    bones,
    bones.map(() => new Matrix4()),
  );
}

export function poseSkeleton({ bones }: Skeleton, robot: RobotState): void {
  const [trunk] = bones;
  trunk.position.set(robot.pose.xM, robot.pose.yM, robot.zM);
  trunk.rotation.set(robot.rollRad, robot.pitchRad, robot.pose.yawRad, 'ZYX');
  robot.jointsRad.forEach((angleRad, joint) => {
    const isHip = joint % LEG_JOINTS.length === 0;
    bones[1 + joint].rotation[isHip ? 'x' : 'y'] = angleRad;
  });
  trunk.updateMatrixWorld();
}

function boundTo(bone: number, [colour, shape]: Part): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape;
  const { count } = geometry.attributes.position;
  const everywhere = (value: number[]): BufferAttribute =>
    new BufferAttribute(
      Float32Array.from({ length: count * value.length }, (_, index) => value[index % value.length]),
      value.length,
    );
  return geometry
    .deleteAttribute('uv')
    .setAttribute('color', everywhere([...cssColour(colour)]))
    .setAttribute('skinIndex', everywhere([bone, 0, 0, 0]))
    .setAttribute('skinWeight', everywhere([1, 0, 0, 0]));
}

/** The whole robot as one skinned shape, so that it and its shadow take one draw each. */
export function createSkin(): BufferGeometry {
  const links = [trunkParts(), ...LEGS.flatMap((leg) => [hipParts(leg), thighParts(leg), calfParts()])];
  const parts = links.flatMap((link, bone) => link.map((part) => boundTo(bone, part)));
  return mergeGeometries(parts).scale(1 / MM_PER_M, 1 / MM_PER_M, 1 / MM_PER_M);
}
