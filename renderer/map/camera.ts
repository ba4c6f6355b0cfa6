import { Box3, Matrix4, MOUSE, PerspectiveCamera, Raycaster, TOUCH, Vector2, Vector3 } from 'three';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { create } from 'zustand';
import { toDeg, toRad } from '#app/geometry/angles.ts';
import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { marchRay, onSurface, type Heights, type Surface } from './surface.ts';

const FIELD_OF_VIEW_DEG = 28;
export const OBLIQUE_TILT_DEG = 36;
/** Exactly overhead, the camera would not know which way is north. */
export const OVERHEAD_TILT_DEG = 0.01;
const FLATTEST_TILT_DEG = 80;
const NEAREST_M = 1;
const LEAST_CLEARANCE_M = 0.3;
/** A notch of the wheel is 100 pixels and changes the scale by a fifth, so that 40 go from a kilometre to a foothold. */
const ZOOM_PER_PX = 0.002;
/** A pinch on a touchpad comes as a slow wheel, and some wheels count in lines. */
const WHEEL_GAIN = { pinch: 5, line: 33 };
/** How much of the view's width and height a framed box fills. It leaves room for a pin on the far edge. */
const FRAMED_SHARE = { x: 0.94, y: 0.86 };
const FRAMING_ROUNDS = 8;
/** Near enough to see the legs, and far enough to see the nearer candidates. */
const FOLLOWING = { distanceM: 5.5, tiltDeg: 60, aboveGroundM: 0.2, stanceM: 0.4 };
const UNMOVED_M = 1e-6;

/** Pixels from the map's top left corner. */
export type ScreenPoint = [x: number, y: number];

/** Everything that the overlays need to know of the camera. */
export interface Viewpoint {
  toClip: Matrix4;
  eye: Vector3;
  widthPx: number;
  heightPx: number;
  /** At the centre of the view. */
  metresPerPx: number;
  /** Clockwise from the top of the screen. */
  northDeg: number;
  tiltDeg: number;
  /** The robot is held in the centre, and a drag turns about it. */
  isFollowing: boolean;
}

/** The scene is in the map frame, with z up. "manual" keeps react-three-fiber from resizing it a second time. */
export const camera = Object.assign(new PerspectiveCamera(FIELD_OF_VIEW_DEG), { manual: true });
camera.up.set(0, 0, 1);
const controls = Object.assign(new MapControls(camera), {
  zoomToCursor: true,
  minDistance: NEAREST_M,
  maxPolarAngle: toRad(FLATTEST_TILT_DEG),
});

export const useViewpoint = create<Viewpoint>(() => ({
  toClip: new Matrix4(),
  eye: new Vector3(),
  widthPx: 1,
  heightPx: 1,
  metresPerPx: 1,
  northDeg: 0,
  tiltDeg: OBLIQUE_TILT_DEG,
  isFollowing: false,
}));

export function metresPerPxAt({ heightPx }: Viewpoint, distanceM: number): number {
  return (2 * distanceM * Math.tan(toRad(FIELD_OF_VIEW_DEG / 2))) / heightPx;
}

/** Rounded, so that a camera that only travels renders nothing again. */
export function useMetresPerPx(): number {
  return useViewpoint(({ metresPerPx }) => Number(metresPerPx.toPrecision(4)));
}

/** The box that stays framed as the window changes, until the operator moves the camera. */
let framed: Box3 | null = null;
let ground: Surface | null = null;

/** How far the camera is above the ground, or above the map's nearest edge. */
function clearanceM(): number {
  const { x, y, z } = camera.position;
  return z - (ground?.heightAt(x, y) ?? -Infinity);
}

function stayAboveGround(): void {
  const { position } = camera;
  const isOverMap = ground?.bounds.containsPoint(position.clone().setZ(ground.bounds.min.z));
  if (!isOverMap || clearanceM() >= LEAST_CLEARANCE_M) return;
  position.z += LEAST_CLEARANCE_M - clearanceM();
  camera.lookAt(controls.target);
}

/** The near plane keeps as far out as the ground allows, which keeps depths apart at every scale. */
function updateMatrices(): void {
  camera.near = Math.min(controls.getDistance() / 50, Math.max(clearanceM(), LEAST_CLEARANCE_M) / 4);
  camera.far = controls.getDistance() + controls.maxDistance;
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}

function publish(): void {
  stayAboveGround();
  updateMatrices();
  useViewpoint.setState((viewpoint) => ({
    eye: camera.position.clone(),
    toClip: camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
    metresPerPx: metresPerPxAt(viewpoint, controls.getDistance()),
    northDeg: toDeg(controls.getAzimuthalAngle()),
    tiltDeg: toDeg(controls.getPolarAngle()),
  }));
}

/** Beginning to follow moves in close, and keeps the bearing. */
export function setFollowing(isFollowing: boolean): void {
  if (isFollowing === useViewpoint.getState().isFollowing) return;
  controls.enablePan = controls.zoomToCursor = !isFollowing;
  controls.mouseButtons.LEFT = isFollowing ? MOUSE.ROTATE : MOUSE.PAN;
  controls.touches.ONE = isFollowing ? TOUCH.ROTATE : TOUCH.PAN;
  useViewpoint.setState({ isFollowing });
  if (!isFollowing) return;
  const tiltRad = toRad(FOLLOWING.tiltDeg);
  camera.position
    .set(0, -Math.sin(tiltRad), Math.cos(tiltRad))
    .applyAxisAngle(camera.up, controls.getAzimuthalAngle())
    .multiplyScalar(FOLLOWING.distanceM)
    .add(controls.target);
  controls.update();
}

const shift = new Vector3();

/** While following, carries the camera to a new place. Its height comes from the ground, which does not bob. */
export function followTo({ heightAt }: Heights, { xM, yM }: MapPoint): void {
  if (!useViewpoint.getState().isFollowing) return;
  const { stanceM, aboveGroundM } = FOLLOWING;
  const underfootM = [-stanceM, stanceM].flatMap((byM) => [heightAt(xM + byM, yM), heightAt(xM, yM + byM)]);
  shift
    .set(
      xM,
      yM,
      underfootM.reduce((sumM, zM) => sumM + zM / underfootM.length, aboveGroundM),
    )
    .sub(controls.target);
  if (shift.length() < UNMOVED_M) return;
  controls.target.add(shift);
  camera.position.add(shift);
  publish();
}

/** On the ground, which beside a deep pit lies far above the middle of the box. */
function cornersOf({ min, max }: Box3): Vector3[] {
  const zAt = (x: number, y: number): number => clamp(ground?.heightAt(x, y) ?? 0, min.z, max.z);
  return [min.x, max.x].flatMap((x) => [min.y, max.y].map((y) => new Vector3(x, y, zAt(x, y))));
}

/** Looks north at a box from just far enough to see all of it. */
export function frameBox(box: Box3, tiltDeg = useViewpoint.getState().tiltDeg): void {
  setFollowing(false);
  const tiltRad = toRad(Math.max(tiltDeg, OVERHEAD_TILT_DEG));
  const backwards = new Vector3(0, -Math.sin(tiltRad), Math.cos(tiltRad));
  const sizeM = box.getSize(new Vector3());
  let distanceM = 2 * sizeM.length();
  new Box3().setFromPoints(cornersOf(box)).getCenter(controls.target);
  // Perspective makes the near edge larger, so the distance and the aim are found together by iteration.
  for (let round = 0; round < FRAMING_ROUNDS; round++) {
    camera.position.copy(controls.target).addScaledVector(backwards, distanceM);
    camera.lookAt(controls.target);
    updateMatrices();
    const { min, max } = new Box3().setFromPoints(cornersOf(box).map((corner) => corner.project(camera)));
    controls.target.y += ((min.y + max.y) / 2 / (max.y - min.y)) * sizeM.y;
    distanceM *= Math.max((max.x - min.x) / FRAMED_SHARE.x, (max.y - min.y) / FRAMED_SHARE.y) / 2;
  }
  controls.update();
  framed = box;
  publish();
}

/** Keeps the place and the scale, with north up. */
export function faceNorth(tiltDeg: number): void {
  const backwards = new Vector3(0, -Math.sin(toRad(tiltDeg)), Math.cos(toRad(tiltDeg)));
  const box = framed;
  camera.position.copy(backwards.multiplyScalar(controls.getDistance()).add(controls.target));
  controls.update();
  if (box) frameBox(box, tiltDeg);
}

/** Moves the camera as a drag or the wheel would. A zoom above 1 goes nearer. */
export function nudgeCamera({
  panPx = [0, 0],
  zoom = 1,
  turnDeg = 0,
}: {
  panPx?: ScreenPoint;
  zoom?: number;
  turnDeg?: number;
}): void {
  if (controls.enablePan) controls.pan(...panPx);
  controls.dollyIn(1 / zoom);
  controls.rotateLeft(toRad(turnDeg));
  controls.dispatchEvent({ type: 'end' });
}

export function resizeView(widthPx: number, heightPx: number): void {
  camera.aspect = widthPx / heightPx;
  useViewpoint.setState({ widthPx, heightPx });
  if (framed) frameBox(framed);
  else publish();
}

/** Null behind the camera. */
export function project(
  { toClip, widthPx, heightPx }: Viewpoint,
  surface: Heights,
  point: MapPoint,
): ScreenPoint | null {
  const { x, y, z } = onSurface(surface, point).applyMatrix4(toClip);
  return Math.abs(z) > 1 ? null : [((1 + x) * widthPx) / 2, ((1 - y) * heightPx) / 2];
}

export function pickGround(surface: Surface, [x, y]: ScreenPoint): MapPoint | null {
  const { widthPx, heightPx } = useViewpoint.getState();
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * x) / widthPx - 1, 1 - (2 * y) / heightPx), camera);
  return marchRay(surface, caster.ray);
}

/** The ground under the pointer stays under it, and is what the camera stops short of, whatever its height. */
function zoomByWheel(surface: Surface, element: HTMLElement, event: WheelEvent): void {
  const { clientX, clientY, deltaY, deltaMode, ctrlKey } = event;
  const { left, top } = element.getBoundingClientRect();
  const under = useViewpoint.getState().isFollowing
    ? null
    : pickGround(surface, [clientX - left, clientY - top]);
  const anchor = under ? onSurface(surface, under) : controls.target.clone();
  const gain = ctrlKey ? WHEEL_GAIN.pinch : deltaMode === WheelEvent.DOM_DELTA_LINE ? WHEEL_GAIN.line : 1;
  const scale = clamp(
    Math.exp(ZOOM_PER_PX * gain * deltaY),
    Math.min(1, NEAREST_M / camera.position.distanceTo(anchor)),
    Math.max(1, controls.maxDistance / controls.getDistance()),
  );
  for (const point of [camera.position, controls.target]) point.lerp(anchor, 1 - scale);
}

/** Lets an element steer the camera over a surface, and returns the function that ends it. */
export function steerWith(element: HTMLElement, surface: Surface): () => void {
  const onChange = (): void => {
    framed = null;
    publish();
  };
  // Turning, zooming and the scale bar all refer to the target, so it is put back on the ground after each move.
  const groundTarget = (): void => {
    const { widthPx, heightPx, isFollowing } = useViewpoint.getState();
    const centre = framed || isFollowing ? null : pickGround(surface, [widthPx / 2, heightPx / 2]);
    if (!centre) return;
    controls.target.copy(onSurface(surface, centre));
    publish();
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    // The controls zoom towards a level plane, which in hills lies far above the ground or under it.
    event.stopImmediatePropagation();
    zoomByWheel(surface, element, event);
    onChange();
    groundTarget();
  };
  ground = surface;
  controls.maxDistance = 10 * surface.bounds.getSize(new Vector3()).length();
  element.addEventListener('wheel', onWheel, { passive: false, capture: true });
  controls.connect(element);
  controls.addEventListener('change', onChange);
  controls.addEventListener('end', groundTarget);
  frameBox(surface.bounds, OBLIQUE_TILT_DEG);
  return () => {
    controls.removeEventListener('change', onChange);
    controls.removeEventListener('end', groundTarget);
    element.removeEventListener('wheel', onWheel, { capture: true });
    controls.disconnect();
  };
}
