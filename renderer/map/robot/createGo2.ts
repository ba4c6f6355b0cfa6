import {
  CustomBlending,
  DetachedBindMode,
  DoubleSide,
  Group,
  Matrix4,
  MeshBasicMaterial,
  MeshPhongMaterial,
  MinEquation,
  SkinnedMesh,
  type Material,
} from 'three';
import type { RobotState } from '#app/robot/robot.ts';
import { DRAW_ORDER } from '../scene/drawOrder.ts';
import { cssColour } from '../scene/textures.ts';
import type { Heights } from '../surface.ts';
import { createSkeleton, createSkin, poseSkeleton } from './go2Rig.ts';

/** The shadow lies on the plane through the ground this far around the trunk. */
const STANCE_M = 0.25;

/** Keeping the darker of the two colours, where others would multiply, lets the links' shadows overlap unseen. */
const SHADOW = new MeshBasicMaterial({
  color: cssColour('#6f787e'),
  transparent: true,
  blending: CustomBlending,
  blendEquation: MinEquation,
  depthTest: false,
  side: DoubleSide,
  forceSinglePass: true,
});
const SHELL = new MeshPhongMaterial({
  vertexColors: true,
  specular: cssColour('#303030'),
  shininess: 40,
  // Only so that it is sorted among the transparent marks, and drawn after them.
  transparent: true,
});

export interface Go2 {
  object: Group;
  pose: (robot: RobotState) => void;
  dispose: () => void;
}

/** An articulated Go2, and its shadow on some ground. */
export function createGo2({ heightAt }: Heights): Go2 {
  const skeleton = createSkeleton();
  const skin = createSkin();
  const meshOf = (material: Material, renderOrder: number): SkinnedMesh => {
    const mesh = new SkinnedMesh(skin, material);
    mesh.bind(skeleton, new Matrix4());
    return Object.assign(mesh, {
      renderOrder,
      bindMode: DetachedBindMode,
      frustumCulled: false,
      matrixAutoUpdate: false,
    });
  };
  const shadow = meshOf(SHADOW, DRAW_ORDER.shadow);
  const body = meshOf(SHELL, DRAW_ORDER.robot);
  // The drawn ground may be coarser than the ground that was walked, and must not swallow the feet.
  body.onBeforeRender = (renderer) => renderer.clearDepth();

  function pose(robot: RobotState): void {
    poseSkeleton(skeleton, robot);
    const { xM, yM } = robot.pose;
    const east = (heightAt(xM + STANCE_M, yM) - heightAt(xM - STANCE_M, yM)) / (2 * STANCE_M);
    const north = (heightAt(xM, yM + STANCE_M) - heightAt(xM, yM - STANCE_M)) / (2 * STANCE_M);
    const baseM = heightAt(xM, yM) - east * xM - north * yM;
    shadow.matrix.set(1, 0, 0, 0, 0, 1, 0, 0, east, north, 0, baseM, 0, 0, 0, 1);
    shadow.matrixWorldNeedsUpdate = true;
  }

  return {
    object: new Group().add(shadow, body),
    pose,
    dispose() {
      skin.dispose();
      skeleton.dispose();
    },
  };
}
