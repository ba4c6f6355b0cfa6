import { HEADING_COUNT } from '#app/geometry/angles.ts';
import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { OdometryHeightMap } from '#app/link/telemetry.ts';
import type { HardLimits } from '#app/planner/packCard.ts';
import { cellAt, cellCentre, shapeOf } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { neighbourOffsets } from '../../fields/edgeCosts.ts';
import { closedCode, type ClosedMask } from '../../ground/closedMask.ts';
import { standSweep } from '../../ground/footprint.ts';
import { measureSurface } from '../../ground/surface.ts';
import { geometricPriors } from '../../packs/geometric/geometricPriors.ts';
import { SIGHT_M } from '../placing/GroundView.ts';
import { invert, pointFrom } from '../placing/transform.ts';
import { overrideHeights } from './overrideHeights.ts';
import { cut, windowAround, type Window } from '../../ground/window.ts';

/** A height bears on the rating of the ground this far from it. */
const INFLUENCE_M = 0.8;
/** Heights that differ by this much within one cell are an edge, which a mean would blunt. */
const EDGE_M = 0.11;
/** A smaller change of height is not worth new fields. */
const NEWS_M = 0.05;
/** Beyond the seen part of a coarse DEM, its error is taken to fade by this much for each cell. */
const FADE_M = 0.01;
const QUARTERS = [-0.25, 0.25].flatMap((east) => [-0.25, 0.25].map((north) => ({ east, north })));
const UNKNOWN = closedCode('unknown');

/** Where a height map lies on the map. */
export interface Registration {
  /** The robot. */
  pose: Pose;
  odometryOrigin: Pose;
  verticalOffsetM: number;
}

function seenHeightM(map: OdometryHeightMap, toOdometry: Pose, centre: MapPoint, cellM: number): number {
  const { xM, yM } = pointFrom(toOdometry, centre);
  const heightsM = QUARTERS.map(({ east, north }) => {
    return map.heightsM[cellAt(map, xM + east * cellM - map.corner.xM, yM + north * cellM - map.corner.yM)];
  }).filter(Number.isFinite);
  const topM = Math.max(...heightsM);
  return topM - Math.min(...heightsM) > EDGE_M
    ? topM
    : heightsM.reduce((sumM, heightM) => sumM + heightM, 0) / heightsM.length;
}

/**
 * The DEM as the robot's height maps have corrected it. Each map is rated at once where it lies, which is all that
 * the guard needs; rating the whole terrain again is left until a route is affected.
 */
export class SeenGround {
  /** Past the hard limits, or NoData, as now known. */
  readonly mask: ClosedMask;
  /** 1 on unresolved ground that has not been seen. */
  readonly unresolved: Uint8Array;
  /** For each edge near ground that differs from the DEM, the geometric rules' chance of failing; elsewhere 0. */
  readonly failure: Float32Array;
  /** The ground differs from what `terrain` last gave. */
  hasNews = false;
  private readonly demClosed: Uint8Array;
  private readonly heightsM: Float32Array;
  private readonly isSeen: Uint8Array;
  private givenM: Float32Array;

  constructor(
    readonly dem: Terrain,
    private readonly limits: HardLimits,
  ) {
    const { closed } = measureSurface(dem, limits);
    this.demClosed = closed;
    this.mask = { ...shapeOf(dem), closed: closed.slice() };
    this.unresolved = dem.unresolved.slice();
    this.failure = new Float32Array(closed.length * HEADING_COUNT);
    this.heightsM = dem.heightsM.slice();
    this.givenM = dem.heightsM;
    this.isSeen = new Uint8Array(closed.length);
  }

  /** Gives the cells that were seen for the first time. Empty cells change nothing, and NoData stays unknown. */
  absorb(map: OdometryHeightMap, { pose, odometryOrigin, verticalOffsetM }: Registration): Uint32Array {
    const { dem, heightsM, isSeen, unresolved } = this;
    const window = windowAround(dem, pose, SIGHT_M + 2 * INFLUENCE_M);
    const toOdometry = invert(odometryOrigin);
    const body = standSweep(pose);
    const seenM = Float32Array.from(window.cells, (cell) => {
      const centre = cellCentre(dem, cell);
      if (distanceM(pose, centre) > SIGHT_M) return NaN;
      // The lidar cannot look under the body, but the robot is standing there.
      if (body.covers(centre.xM - pose.xM, centre.yM - pose.yM)) unresolved[cell] = 0;
      return seenHeightM(map, toOdometry, centre, dem.cellM) + verticalOffsetM;
    });

    const newlySeen: number[] = [];
    overrideHeights(window, cut(window, dem.heightsM), seenM).forEach((heightM, index) => {
      if (Number.isNaN(heightM)) return;
      const cell = window.cells[index];
      if (!isSeen[cell]) newlySeen.push(cell);
      [heightsM[cell], isSeen[cell], unresolved[cell]] = [heightM, 1, 0];
      this.hasNews ||= Math.abs(heightM - this.givenM[cell]) > NEWS_M;
    });
    this.rate(window, pose);
    return Uint32Array.from(newlySeen);
  }

  /** The same knowledge on another window of the map, as far as the two overlap. */
  on(dem: Terrain): SeenGround {
    const moved = new SeenGround(dem, this.limits);
    for (let from = 0; from < this.isSeen.length; from++) {
      const { xM, yM } = cellCentre(this.dem, from);
      const to = cellAt(dem, xM, yM);
      if (to < 0) continue;
      if (this.isSeen[from]) [moved.heightsM[to], moved.isSeen[to]] = [this.heightsM[from], 1];
      moved.unresolved[to] = this.unresolved[from];
      if (this.mask.closed[from] !== this.demClosed[from]) moved.mask.closed[to] = this.mask.closed[from];
      moved.failure.set(
        this.failure.subarray(from * HEADING_COUNT, (from + 1) * HEADING_COUNT),
        to * HEADING_COUNT,
      );
    }
    return moved;
  }

  /** For a robot that has been placed anew: what it saw was laid in the wrong place. */
  forget(): void {
    const { dem } = this;
    this.hasNews ||= this.isSeen.includes(1);
    this.heightsM.set(dem.heightsM);
    this.unresolved.set(dem.unresolved);
    this.mask.closed.set(this.demClosed);
    this.failure.fill(0);
    this.isSeen.fill(0);
  }

  /** The cells that the DEM shows as open and that are now closed. */
  obstacles(): Uint32Array {
    const { closed } = this.mask;
    const cells: number[] = [];
    for (let cell = 0; cell < closed.length; cell++)
      if (closed[cell] && !this.demClosed[cell]) cells.push(cell);
    return Uint32Array.from(cells);
  }

  /** The ground to plan on. Its `unresolved` goes on following what is seen. */
  terrain(): Terrain {
    this.hasNews = false;
    this.givenM = this.heightsM.slice();
    return { ...this.dem, heightsM: this.withoutSeams(), unresolved: this.unresolved };
  }

  private rate(window: Window, pose: Pose): void {
    const { dem, heightsM, unresolved, failure, mask } = this;
    const differs = window.cells.some((cell) => Math.abs(heightsM[cell] - dem.heightsM[cell]) > NEWS_M);
    // Unseen ground is left out of a coarse DEM, where it would meet the seen in a step that is not there.
    const knownM = Float32Array.from(window.cells, (cell) => (unresolved[cell] ? NaN : heightsM[cell]));
    const surface = differs ? measureSurface({ ...window, heightsM: knownM }, this.limits) : undefined;
    const rated = surface && geometricPriors(surface).failure;
    window.cells.forEach((cell, index) => {
      if (distanceM(pose, cellCentre(dem, cell)) > SIGHT_M + INFLUENCE_M) return;
      const isRated = surface && rated && surface.closed[index] !== UNKNOWN;
      mask.closed[cell] = isRated ? surface.closed[index] : this.demClosed[cell];
      for (let heading = 0; heading < HEADING_COUNT; heading++) {
        failure[cell * HEADING_COUNT + heading] = isRated ? rated[index * HEADING_COUNT + heading] : 0;
      }
    });
  }

  /** For the same reason, carries the DEM's error from the edge of the seen ground outwards, ring by ring. */
  private withoutSeams(): Float32Array {
    const { dem } = this;
    const heightsM = this.heightsM.slice();
    const errorM = (cell: number): number => heightsM[cell] - dem.heightsM[cell];
    const isOpen = this.unresolved.map((flag, cell) => (Number.isNaN(heightsM[cell]) ? 0 : flag));
    const offsets = [...neighbourOffsets(dem.width)];
    const around = (cell: number): number[] =>
      offsets
        .map((offset) => cell + offset)
        .filter((next) => Math.abs((next % dem.width) - (cell % dem.width)) <= 1);

    let ring: number[] = [];
    for (let cell = 0; cell < heightsM.length; cell++) if (Math.abs(errorM(cell)) > FADE_M) ring.push(cell);
    while (ring.length > 0) {
      const next = [...new Set(ring.flatMap(around))].filter((cell) => isOpen[cell] === 1);
      for (const cell of next) {
        const errorsM = around(cell)
          .filter((other) => isOpen[other] === 0)
          .map((other) => errorM(other) || 0);
        const meanM = errorsM.reduce((sumM, oneM) => sumM + oneM) / errorsM.length;
        heightsM[cell] += Math.sign(meanM) * Math.max(0, Math.abs(meanM) - FADE_M);
      }
      for (const cell of next) isOpen[cell] = 0;
      ring = next.filter((cell) => Math.abs(errorM(cell)) > FADE_M);
    }
    return heightsM;
  }
}
