import {
  BoxGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Shape,
  SphereGeometry,
  Vector2,
  type BufferGeometry,
} from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { GO2_BODY, type Leg } from '#app/robot/go2Body.ts';

/** The shapes are drawn in millimetres, each in its link's frame: x forward, y left, z up. */
export const MM_PER_M = 1000;

export type Part = [colour: string, geometry: BufferGeometry];
type SidePoint = [forwardMm: number, upMm: number];

const SHELL = '#dde2ea';
const TRIM = '#98a0ad';
const DARK = '#262a31';
const LAMP = '#e9f4ff';
const STATUS_LIGHT = '#35d0a0';

const LINK_MM = GO2_BODY.linkM * MM_PER_M;
const THIGH_OUT_MM = GO2_BODY.thighOutM * MM_PER_M;
const ROUND_SEGMENTS = 20;
const CREASE_RAD = 0.9;

/** A side view, thickened about y = 0. Its edges are rounded, which grows it by `roundMm` all round. */
function slab(outline: SidePoint[], widthMm: number, roundMm: number): BufferGeometry {
  const depth = widthMm - 2 * roundMm;
  const bevel = { bevelSize: roundMm, bevelThickness: roundMm, bevelSegments: 4 };
  const shape = new Shape(outline.map(([forward, up]) => new Vector2(forward, up)));
  const solid = new ExtrudeGeometry(shape, { depth, ...bevel }).translate(0, 0, -depth / 2);
  return toCreasedNormals(solid.rotateX(Math.PI / 2), CREASE_RAD);
}

/** A motor's housing: a drum about y, with rounded rims. */
function drum(radiusMm: number, widthMm: number): BufferGeometry {
  const half = [
    [0, 0],
    [radiusMm - 12, 0],
    [radiusMm - 4, 3],
    [radiusMm, 11],
  ].map(([radius, inset]) => new Vector2(radius, inset - widthMm / 2));
  const otherHalf = half.map(({ x, y }) => new Vector2(x, -y)).reverse();
  return new LatheGeometry([...half, ...otherHalf], ROUND_SEGMENTS);
}

function disc(radiusMm: number, widthMm: number): BufferGeometry {
  return new CylinderGeometry(radiusMm, radiusMm, widthMm, ROUND_SEGMENTS);
}

function ball(radiusMm: number): BufferGeometry {
  return new SphereGeometry(radiusMm, 14, 10);
}

// prettier-ignore
const OUTLINES = {
  belly: [[-108, -32], [108, -32], [122, 10], [112, 40], [-112, 40], [-122, 10]],
  spine: [[-236, 6], [-215, -22], [230, -22], [250, 42], [120, 47], [-130, 47], [-226, 36]],
  head: [[225, -22], [300, -26], [322, -12], [326, 14], [308, 36], [262, 46], [215, 44]],
  face: [[318, -22], [335, -13], [339, 15], [323, 38], [310, 30]],
  battery: [[-66, -20], [66, -20], [72, 22], [-72, 22]],
  thigh: [[-30, 10], [30, 10], [26, -55], [14, -140], [11, -LINK_MM], [-11, -LINK_MM], [-19, -140], [-31, -55]],
  calf: [[-8, 24], [5, 24], [13, -20], [20, -90], [19, -150], [5, -200], [-4, -200], [9, -148], [7, -90], [-7, -25]],
} satisfies Record<string, SidePoint[]>;

export function trunkParts(): Part[] {
  const { forwardM, upM } = GO2_BODY.head;
  const [lidarForward, lidarUp] = [forwardM * MM_PER_M, upM * MM_PER_M];
  return [
    [SHELL, slab(OUTLINES.belly, 190, 24)],
    [SHELL, slab(OUTLINES.spine, 112, 20)],
    [SHELL, slab(OUTLINES.head, 104, 20)],
    [DARK, slab(OUTLINES.face, 56, 9)],
    [TRIM, slab(OUTLINES.battery, 197, 6)],
    [LAMP, ball(8).translate(342, 0, -6)],
    [STATUS_LIGHT, new BoxGeometry(6, 22, 5).translate(339, 0, 32)],
    // The lidar hangs under the chin.
    [
      TRIM,
      drum(36, 30)
        .rotateX(Math.PI / 2)
        .translate(lidarForward, 0, lidarUp + 14),
    ],
    [DARK, ball(33).translate(lidarForward, 0, lidarUp - 6)],
    // The carrying strap, and the payload rails beside it.
    [DARK, new BoxGeometry(170, 24, 6).translate(0, 0, 68)],
    ...[-1, 1].map((side): Part => [TRIM, new BoxGeometry(210, 9, 6).translate(0, 56 * side, 65)]),
  ];
}

export function hipParts({ front, left }: Leg): Part[] {
  return [
    [
      DARK,
      drum(42, 60)
        .rotateZ(Math.PI / 2)
        .translate(-38 * front, 0, 0),
    ],
    [TRIM, drum(46, 66).translate(0, (THIGH_OUT_MM - 55) * left, 0)],
  ];
}

export function thighParts({ left }: Leg): Part[] {
  return [
    [DARK, disc(43, 14).translate(0, -22 * left, 0)],
    [SHELL, drum(49, 50).translate(0, 6 * left, 0)],
    [TRIM, disc(24, 4).translate(0, 31 * left, 0)],
    [SHELL, slab(OUTLINES.thigh, 38, 9).translate(0, 4 * left, 0)],
    [DARK, disc(11, 42).translate(0, 4 * left, 2 - LINK_MM)],
  ];
}

export function calfParts(): Part[] {
  return [
    [TRIM, slab(OUTLINES.calf, 22, 5)],
    [DARK, ball(GO2_BODY.footRadiusM * MM_PER_M).translate(0, 0, -LINK_MM)],
  ];
}
