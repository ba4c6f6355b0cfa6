import { LEGS } from '#app/robot/go2Body.ts';
import type { FrameTerm } from '#simulator/controller/spec.ts';
import {
  FOOT_SCAN,
  HEIGHT_SCAN,
  PATH_SCAN,
  type ScanPoint,
  type TermName,
} from '#simulator/controller/terms.ts';
import { mapColumns } from '../graph/arithmetic.ts';
import type { Tensor } from '../graph/tensor.ts';

/** For each value of a vector: which value takes its place when left and right swap, and with which sign. */
export type Reflection = { from: number; sign: number }[];

function inPlace(signs: number[]): Reflection {
  return signs.map((sign, from) => ({ from, sign }));
}

function perLeg(withinLeg: Reflection): Reflection {
  return LEGS.flatMap(({ front, left }) => {
    const twin = LEGS.findIndex((leg) => leg.front === front && leg.left === -left);
    return withinLeg.map(({ from, sign }) => ({ from: twin * withinLeg.length + from, sign }));
  });
}

function ofScan(points: ScanPoint[]): Reflection {
  return points.map(([x, y]) => ({
    from: points.findIndex((twin) => twin[0] === x && twin[1] === -y),
    sign: 1,
  }));
}

export const JOINT_REFLECTION = perLeg(inPlace([-1, 1, 1]));

const TERM_REFLECTIONS: Record<TermName, Reflection> = {
  base_lin_vel: inPlace([1, -1, 1]),
  base_ang_vel: inPlace([-1, 1, -1]),
  projected_gravity: inPlace([1, -1, 1]),
  command: inPlace([1, -1, -1]),
  joint_pos_minus_default: JOINT_REFLECTION,
  joint_vel: JOINT_REFLECTION,
  previous_raw_action: JOINT_REFLECTION,
  // The other diagonal swings: half a stride later.
  gait_clock: inPlace([-1, -1]),
  foot_load: perLeg(inPlace([1])),
  height_scan: ofScan(HEIGHT_SCAN),
  path_scan: ofScan(PATH_SCAN),
  foot_scan: perLeg(ofScan(FOOT_SCAN)),
};

/** Of a frame that is followed by `extras` values with no handedness. */
export function frameReflection(frame: readonly FrameTerm[], extras = 0): Reflection {
  const parts = [...frame.map(({ term }) => TERM_REFLECTIONS[term]), inPlace(Array<number>(extras).fill(1))];
  return parts.reduce((all, part) => [
    ...all,
    ...part.map(({ from, sign }) => ({ from: all.length + from, sign })),
  ]);
}

export function reflect(x: Tensor, reflection: Reflection): Tensor {
  return mapColumns(x, reflection.length, (from, to) =>
    reflection[to].from === from ? reflection[to].sign : 0,
  );
}
