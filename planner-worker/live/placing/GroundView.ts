import type { Pose } from '#app/geometry/frames.ts';
import type { OdometryHeightMap, OdometryPose } from '#app/link/telemetry.ts';
import { cellAt, heightAt } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { invert, pointFrom } from './transform.ts';

/** Beyond this the lidar's heights are too noisy and too sparse to use. */
export const SIGHT_M = 3.6;
const SAMPLE_SPACING_M = 0.3;
/** Each sample is the mean of a 3 x 3 block, of which this many cells must have been seen. */
const LEAST_CELLS_SEEN = 7;
const LEAST_SAMPLES = 40;
/** A height this far from the DEM's counts as half wrong. A coarse DEM is allowed more. */
const TOLERANCE = { leastM: 0.05, shareOfCell: 0.1 };
/** No DEM is trusted to be truer than this share of the tolerance, however well it seems to fit. */
const DEM_ERROR_SHARE = 0.12;
const REWEIGHTINGS = 4;

function blockMeanM({ width, heightsM }: OdometryHeightMap, centre: number): number {
  let [sumM, count] = [0, 0];
  for (const row of [centre - width, centre, centre + width]) {
    for (let cell = row - 1; cell <= row + 1; cell++) {
      if (Number.isFinite(heightsM[cell])) [sumM, count] = [sumM + heightsM[cell], count + 1];
    }
  }
  return count >= LEAST_CELLS_SEEN ? sumM / count : NaN;
}

/** One height map as a few hundred samples around the robot, to be laid on the DEM at any pose. */
export class GroundView {
  private readonly aheadM: number[] = [];
  private readonly leftM: number[] = [];
  private readonly heightsM: number[] = [];
  private readonly toleranceM: number;
  private readonly residualsM: Float64Array;
  private readonly weights: Float64Array;

  /** Keeps the samples that lie on the map when the robot stands at `pose`. */
  constructor(
    private readonly dem: Terrain,
    map: OdometryHeightMap,
    odometry: OdometryPose,
    pose: Pose,
  ) {
    const { width, height, cellM, corner } = map;
    const toBody = invert(odometry);
    const stride = Math.max(1, Math.round(SAMPLE_SPACING_M / cellM));
    for (let row = 1; row < height - 1; row += stride) {
      for (let column = 1; column < width - 1; column += stride) {
        const centre = { xM: corner.xM + (column + 0.5) * cellM, yM: corner.yM + (row + 0.5) * cellM };
        const offset = pointFrom(toBody, centre);
        if (Math.hypot(offset.xM, offset.yM) > SIGHT_M) continue;
        const heightM = blockMeanM(map, row * width + column);
        const { xM, yM } = pointFrom(pose, offset);
        if (cellAt(dem, xM, yM) < 0 || Number.isNaN(heightM + heightAt(dem, xM, yM))) continue;
        this.aheadM.push(offset.xM);
        this.leftM.push(offset.yM);
        this.heightsM.push(heightM);
      }
    }
    this.toleranceM = Math.max(TOLERANCE.leastM, TOLERANCE.shareOfCell * dem.sourceCellM);
    this.residualsM = new Float64Array(this.heightsM.length);
    this.weights = new Float64Array(this.heightsM.length);
  }

  get isUsable(): boolean {
    return this.heightsM.length >= LEAST_SAMPLES;
  }

  /** What to add to a seen height to get the DEM's. A median, so that a new obstacle does not move it. */
  verticalOffsetM(pose: Pose): number {
    this.lay(pose);
    const known = this.residualsM.filter((residualM) => !Number.isNaN(residualM)).sort();
    return known[known.length >> 1];
  }

  /** Finds the samples that the DEM does not explain near a pose, so that `misfit` levels the view without them. */
  focusOn(pose: Pose): void {
    const { residualsM, weights, toleranceM } = this;
    const offsetM = this.verticalOffsetM(pose);
    for (let sample = 0; sample < residualsM.length; sample++) residualsM[sample] -= offsetM;
    for (let round = 0; round < REWEIGHTINGS; round++) {
      if (round > 0) this.level();
      residualsM.forEach((offM, sample) => (weights[sample] = 1 / (1 + (offM / toleranceM) ** 2) || 0));
    }
  }

  /** From near 0, where the view fits the DEM at a pose, to 1, where none of it does. Call `focusOn` first. */
  misfit(pose: Pose): number {
    const { residualsM, toleranceM } = this;
    this.lay(pose);
    this.level();
    let sum = 0;
    let count = 0;
    for (let sample = 0; sample < residualsM.length; sample++) {
      const squared = (residualsM[sample] / toleranceM) ** 2;
      if (Number.isNaN(squared)) continue;
      sum += squared / (1 + squared);
      count++;
    }
    return DEM_ERROR_SHARE ** 2 + (count > 0 ? sum / count : 1);
  }

  private lay({ xM, yM, yawRad }: Pose): void {
    const { dem, aheadM, leftM, heightsM, residualsM } = this;
    const [cos, sin] = [Math.cos(yawRad), Math.sin(yawRad)];
    for (let sample = 0; sample < residualsM.length; sample++) {
      const eastM = xM + cos * aheadM[sample] - sin * leftM[sample];
      const northM = yM + sin * aheadM[sample] + cos * leftM[sample];
      residualsM[sample] = heightAt(dem, eastM, northM) - heightsM[sample];
    }
  }

  /** Takes the best plane out of the residuals: odometry drifts in height, which lifts and tilts the robot's map. */
  private level(): void {
    const { aheadM, leftM, residualsM, weights } = this;
    let [w, x, y, r, xx, xy, yy, xr, yr] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
    for (let sample = 0; sample < residualsM.length; sample++) {
      const offM = residualsM[sample];
      if (Number.isNaN(offM)) continue;
      const wx = weights[sample] * aheadM[sample];
      const wy = weights[sample] * leftM[sample];
      w += weights[sample];
      x += wx;
      y += wy;
      r += weights[sample] * offM;
      xx += wx * aheadM[sample];
      xy += wx * leftM[sample];
      yy += wy * leftM[sample];
      xr += wx * offM;
      yr += wy * offM;
    }
    [xx, xy, yy] = [xx - (x * x) / w, xy - (x * y) / w, yy - (y * y) / w];
    [xr, yr] = [xr - (x * r) / w, yr - (y * r) / w];
    const determinant = xx * yy - xy * xy;
    const pitch = (xr * yy - yr * xy) / determinant;
    const roll = (yr * xx - xr * xy) / determinant;
    const offsetM = (r - pitch * x - roll * y) / w;
    for (let sample = 0; sample < residualsM.length; sample++) {
      residualsM[sample] -= offsetM + pitch * aheadM[sample] + roll * leftM[sample];
    }
  }
}
