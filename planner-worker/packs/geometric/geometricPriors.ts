import { HEADING_COUNT, HEADING_DX, HEADING_DY, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { blockMax, boxSum } from '../../ground/filters.ts';
import { BODY_RADIUS_CELLS, bodyAverager, type Surface } from '../../ground/surface.ts';
import type { Priors } from '../pack.ts';
import { contactRule, failureRule, paceRule, type Footing } from './rules.ts';

/** The reference tracker loses about twice the paper's base time in a turn. */
const TURN_GAIN = 2;
/** The body slope absorbs part of a sharp step; this share of it is left over. */
const STEP_SHARE_LEFT = 1 - 2 / (2 * BODY_RADIUS_CELLS + 1);
/** The robot slows near closed ground, which also draws routes to the middle of a gap. */
const CROWDING = { radiusCells: 6, fullAtCells: 25, delay: 0.25 };

/** The height of each bump or edge, with the slope of the ground around it taken away. */
function stepsM({ cellM, closed, footSlope, bodySlope, riseM }: Surface): Float32Array {
  return riseM.map((rise, cell) => {
    if (closed[cell]) return 0;
    const east = footSlope.east[cell] - bodySlope.east[cell];
    const north = footSlope.north[cell] - bodySlope.north[cell];
    return Math.min(rise, (2 * cellM * Math.sqrt(east * east + north * north)) / STEP_SHARE_LEFT);
  });
}

/** The centres of six 3 x 3 blocks that cover the footprint: front, middle and rear, on each side. */
function footprintBlocks(width: number, heading: number): number[] {
  const ahead = (HEADING_DY[heading] * width + HEADING_DX[heading]) * (heading % 2 === 0 ? 3 : 2);
  const left = HEADING_DX[heading] * width - HEADING_DY[heading];
  return [-ahead, 0, ahead].flatMap((offset) => [offset + left, offset - left]);
}

export function geometricPriors(surface: Surface): Priors {
  const { width, closed, bodySlope } = surface;
  const cells = closed.length;
  const steps = stepsM(surface);
  const blockStepsM = blockMax(surface, steps);
  // A mean, because a root mean square would count one clean edge as rough ground too.
  const meanStepsM = bodyAverager(surface)(steps);
  const closedNearby = boxSum(surface, new Float32Array(closed).map(Math.sign), CROWDING.radiusCells);

  const axes = Array.from({ length: HEADING_COUNT / 2 }, (_, heading) => ({
    blocks: footprintBlocks(width, heading),
    cos: Math.cos(heading * HEADING_STEP_RAD),
    sin: Math.sin(heading * HEADING_STEP_RAD),
  }));
  const failure = new Float32Array(cells * HEADING_COUNT);
  const contact = new Float32Array(cells * HEADING_COUNT);
  const pace = new Float32Array(cells * HEADING_COUNT);
  const footing: Footing = { stepM: NaN, along: NaN, across: NaN, roughnessM: NaN };

  for (let cell = 0; cell < cells; cell++) {
    const crowding = CROWDING.delay * Math.min(1, closedNearby[cell] / CROWDING.fullAtCells);
    footing.roughnessM = meanStepsM[cell];
    for (let axis = 0; axis < axes.length; axis++) {
      const { blocks, cos, sin } = axes[axis];
      let stepM = 0;
      for (let block = 0; block < blocks.length; block++) {
        stepM = Math.max(stepM, blockStepsM[clamp(cell + blocks[block], 0, cells - 1)]);
      }
      footing.stepM = stepM;
      footing.along = bodySlope.east[cell] * cos + bodySlope.north[cell] * sin;
      footing.across = Math.abs(bodySlope.north[cell] * cos - bodySlope.east[cell] * sin);

      // The opposite heading has the same footprint, with uphill and downhill swapped.
      for (let heading = axis; heading < HEADING_COUNT; heading += axes.length) {
        const edge = cell * HEADING_COUNT + heading;
        failure[edge] = failureRule(footing);
        contact[edge] = contactRule(footing);
        pace[edge] = paceRule(footing) + crowding;
        footing.along = -footing.along;
      }
    }
  }
  return { failure, contact, pace, turnGain: new Float32Array(cells).fill(TURN_GAIN) };
}
