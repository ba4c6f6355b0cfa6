import type { Stretch, StretchKind } from '#app/drive/preflight.ts';
import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { Decision, Plan, RoutePoint } from '#app/planner/plan.ts';
import { cellAt, cellCentre, type GridShape } from '#app/terrain/heightGrid.ts';
import { stridesOf } from '../../ground/strides.ts';
import type { Survey } from '../../packs/pack.ts';
import type { Scene } from '../../planning/scene.ts';
import { windowAround } from '../../ground/window.ts';

/** An approval covers the ground this far to each side of its stretch: a robot never walks the very line. */
const APPROVED_WIDTH_M: Record<StretchKind, number> = { 'high-risk': 1, unresolved: 1.5 };

/** The runs of a route's points that pass a test, each with the point before it. */
function runsOf(route: RoutePoint[], isIn: (point: RoutePoint) => boolean): RoutePoint[][] {
  const runs: RoutePoint[][] = [];
  route.forEach((point, index) => {
    if (index === 0 || !isIn(point)) return;
    if (index === 1 || !isIn(route[index - 1])) runs.push([route[index - 1]]);
    runs[runs.length - 1].push(point);
  });
  return runs;
}

/** The ground that the operator has approved. It outlasts a route, since the robot replans over the same ground. */
export class Approvals {
  private static lastId = 0;
  /** 1 for each approved cell. */
  readonly cells: Record<StretchKind, Uint8Array>;
  private readonly given: Stretch[] = [];

  constructor(private readonly grid: GridShape) {
    const count = grid.width * grid.height;
    this.cells = { 'high-risk': new Uint8Array(count), unresolved: new Uint8Array(count) };
  }

  /** The same approvals on other cells of the map. */
  on(grid: GridShape): Approvals {
    const moved = new Approvals(grid);
    for (const stretch of this.given) moved.approve(stretch);
    return moved;
  }

  approve(stretch: Stretch): void {
    const { grid } = this;
    const { kind, points } = stretch;
    const widthM = Math.max(APPROVED_WIDTH_M[kind], grid.cellM);
    this.given.push(stretch);
    for (const point of points) {
      for (const cell of windowAround(grid, point, widthM).cells) {
        if (distanceM(point, cellCentre(grid, cell)) <= widthM) this.cells[kind][cell] = 1;
      }
    }
  }

  /** A leg may be high risk by its length alone, with no edge that is. Some of it must be approved even so. */
  private covers({ terrain, survey, tuning }: Scene, from: MapPoint, to: MapPoint): boolean {
    const { edges } = stridesOf(terrain, from, to);
    const isApproved = (edge: number): boolean => this.cells['high-risk'][edge >> 3] === 1;
    const risky = edges.filter((edge) => survey.priors.failure[edge] > tuning.highFailure);
    return edges.some(isApproved) && risky.every(isApproved);
  }

  allowsLeg(scene: Scene, { from, target, leg }: Decision): boolean {
    return leg.riskClass !== 'high' || this.covers(scene, from, target);
  }

  /** The scene in which all high risk that is not approved is prohibited, so that no navigator is drawn to it. */
  confine<Whole extends Scene>(scene: Whole): Whole {
    const { survey, network, tuning } = scene;
    const approved = this.cells['high-risk'];
    if (tuning.maxAdmission !== 'high') return scene;
    if (!approved.includes(1)) return { ...scene, tuning: { ...tuning, maxAdmission: 'contact' } };

    const { admission } = network;
    const high = admission.high.map((edges, cell) => (approved[cell] ? edges : admission.contact[cell]));
    const predictLegs: Survey['predictLegs'] = async (from, targets) =>
      (await survey.predictLegs(from, targets)).map((leg, index) =>
        leg.failure <= tuning.highFailure || this.covers(scene, from, targets[index])
          ? leg
          : { ...leg, failure: 1 },
      );
    return {
      ...scene,
      survey: { ...survey, predictLegs },
      network: { ...network, admission: { ...admission, high } },
    };
  }

  /** The stretches of a plan, in the order that they are walked. `hasSight`: the robot sends height maps. */
  stretchesOf(scene: Scene, { route, decisions }: Plan, hasSight: boolean): Stretch[] {
    const stretch = (kind: StretchKind, run: RoutePoint[], approval: Stretch['approval']): Stretch => ({
      id: ++Approvals.lastId,
      kind,
      points: run.map(({ xM, yM }) => ({ xM, yM })),
      fromM: run[0].distanceM,
      lengthM: run[run.length - 1].distanceM - run[0].distanceM,
      approval,
    });
    const isVouchedFor = ({ xM, yM }: MapPoint): boolean =>
      this.cells.unresolved[cellAt(this.grid, xM, yM)] === 1;
    const isAllowed = ({ decisionIndex }: RoutePoint): boolean =>
      this.allowsLeg(scene, decisions[decisionIndex]);
    return [
      ...runsOf(route, ({ riskClass }) => riskClass === 'high').map((run) =>
        stretch('high-risk', run, run.slice(1).every(isAllowed) ? 'given' : 'needed'),
      ),
      ...runsOf(route, ({ unresolved }) => unresolved).map((run) =>
        stretch('unresolved', run, hasSight ? 'by-sight' : run.every(isVouchedFor) ? 'given' : 'needed'),
      ),
    ].sort((a, b) => a.fromM - b.fromM);
  }
}
