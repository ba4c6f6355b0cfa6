import type { MapPoint, Pose } from '#app/geometry/frames.ts';
import { ADMISSION_LEVELS, isAdmitted, type AdmissionLevel } from '#app/planner/risk.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { cellCentre, type GridShape } from '#app/terrain/heightGrid.ts';
import type { Admission } from '../fields/admission.ts';
import { solveTieredFields, type SolvedField, type TieredFields } from '../fields/tieredFields.ts';
import { poseAfter } from '../planning/legs.ts';
import type { Pipeline } from '../planning/Pipeline.ts';
import type { Scene } from '../planning/scene.ts';
import { checkpoint, timed, type Job } from '../planning/Stage.ts';
import { guideLine, valueOf, type Step } from './guideLine.ts';
import { noWayAcross } from './noWayAcross.ts';
import { openCellNear } from './overviewWays.ts';
import { Reach } from './Reach.ts';
import type { Region } from './Region.ts';
import { plainEnd, stepsToExamine, STRETCH_M } from './stretches.ts';
import { shapeAround } from './Windows.ts';

/** A window reaches this far to each side of its stretch, and further only where that shows no way on. */
export const MARGINS_M = [4, 6, 14, 30];
/** Each takes a window and a new field, so this is some minutes of searching. */
const MOST_LESSONS = 300;
/** After a dead end, a stretch is found anew if it gains this much less ground than it seemed to. */
const LEAST_LOSS_M = 0.5;

/** A part of the way to a goal. */
export interface Stretch {
  to: MapPoint;
  /** The window in which it was found. Without one, it is a straight leg over plain ground. */
  shape?: GridShape;
  /** Of the way on, to the goal. */
  admission: AdmissionLevel;
}

export interface Quest {
  job: Job;
  pipeline: Pipeline;
  scene: Scene;
  region: Region;
  goalIndex: number;
  goal: MapPoint;
  /** Hears of the way that the overview suggests, before any of it is examined. */
  onDraft?: (line: MapPoint[]) => void;
}

/**
 * Finds the way across a region to one goal. It follows the overview's field, and looks at all but plain ground on the
 * planning grid. Each stretch ends where that field leaves less to go. A window with no such place takes edges from
 * the overview for good. So the search ends, and never steps over a wall that the overview does not show.
 */
export class Scout {
  private admission: Admission;
  private readonly goalCell: number;
  private solved: { admission: Admission; fields: Promise<TieredFields> } | undefined;
  private guide: SolvedField | undefined;
  private lessons = 0;

  constructor(private readonly quest: Quest) {
    this.admission = quest.region.hopeful.admission;
    this.goalCell = openCellNear(quest.scene.terrain, this.admission.high, quest.goal);
  }

  /** `visit` sees each stretch while its window is at hand. What a dead end makes worthless is dropped, and visited anew. */
  async follow<Result>(
    start: Pose,
    visit: (stretch: Stretch, before: Result | undefined) => Result | Promise<Result>,
  ): Promise<Result[]> {
    const { goal, scene } = this.quest;
    const trail: { from: Pose; to: MapPoint; gain: number; result: Result }[] = [];
    for (let last = trail.at(-1); last?.to !== goal; last = trail.at(-1)) {
      const from = last ? poseAfter(last.from, last.to) : start;
      const stretch = await this.stretchFrom(from, !last);
      const field = (await this.fields())[scene.tuning.maxAdmission];
      const gainOf = (ends: { from: MapPoint; to: MapPoint }): number =>
        valueOf(field, this.entryAt(ends.from)) - valueOf(field, this.entryAt(ends.to));
      if (stretch) {
        const { to } = stretch;
        trail.push({ from, to, gain: gainOf({ from, to }), result: await visit(stretch, last?.result) });
        continue;
      }
      const lossS = (LEAST_LOSS_M * field.graph.pricing.scale) / CRUISE_SPEED_MPS;
      const astray = trail.findIndex((walked) => !(gainOf(walked) > walked.gain - lossS));
      if (astray >= 0) trail.length = astray;
    }
    return trail.map(({ result }) => result);
  }

  private entryAt(point: MapPoint): number {
    const { scene, region } = this.quest;
    return openCellNear(scene.terrain, region.hopeful.admission.high, point);
  }

  private fields(): Promise<TieredFields> {
    const { job, pipeline, scene, region } = this.quest;
    const { admission, goalCell } = this;
    const network = { ...region.hopeful, admission };
    if (this.solved?.admission !== admission) {
      const fields =
        this.lessons === 0
          ? pipeline.fields(job, { ...scene, network }, cellCentre(scene.terrain, goalCell), 1)
          : timed(job, 'fields', () => solveTieredFields(network, scene.tuning, goalCell));
      this.solved = { admission, fields };
    }
    return this.solved.fields;
  }

  /** As the tiered navigator ranks them: contact risk if it saves its surcharge, and high risk only if nothing else connects. */
  private async guideFrom(cell: number): Promise<SolvedField | undefined> {
    const { maxAdmission, surchargeS, lambda } = this.quest.scene.tuning;
    const fields = await this.fields();
    // Progress is measured in one field, so the only change is from the high level, once that is behind.
    if (this.guide && this.guide !== fields.high && valueOf(this.guide, cell) < Infinity) return this.guide;
    const [low, contact, high] = ADMISSION_LEVELS.map((level) =>
      isAdmitted(level, maxAdmission) ? valueOf(fields[level], cell) : Infinity,
    );
    if (Math.min(low, contact, high) === Infinity) return undefined;
    const level = contact + surchargeS * (1 + lambda) < low ? 'contact' : low < Infinity ? 'low' : 'high';
    return (this.guide = fields[level]);
  }

  /** Nothing, if the overview has had to be corrected. */
  private async stretchFrom(from: Pose, isFirst: boolean): Promise<Stretch | undefined> {
    const { job, scene, region, onDraft } = this.quest;
    const entry = this.entryAt(from);
    // An overview that hides nothing is a good guide, and needs less room beside it.
    for (
      let widening = Number(region.hasDoubts);
      widening < MARGINS_M.length && this.lessons < MOST_LESSONS;
      widening++
    ) {
      await checkpoint(job);
      const guide = await this.guideFrom(entry);
      if (!guide) break;
      const safe = this.admission[scene.tuning.maxAdmission === 'low' ? 'low' : 'contact'];
      const isPlain = (edge: number): boolean => region.isPlain(edge >> 3, edge & 7);
      const chart = { grid: scene.terrain, solved: guide, safe, isPlain };
      const ends = {
        from: entry,
        yawRad: from.yawRad,
        goal: this.goalCell,
        lengthM: STRETCH_M.most + STRETCH_M.least,
      };
      const steps = guideLine(chart, ends);
      if (isFirst && onDraft) {
        const corners = guideLine(chart, { ...ends, lengthM: Infinity }).filter(({ isCorner }) => isCorner);
        onDraft([from, ...corners, this.quest.goal].map(({ xM, yM }) => ({ xM, yM })));
      }
      const fields = await this.fields();
      const admission = ADMISSION_LEVELS.find((level) => fields[level] === guide) ?? 'high';
      const plain = isFirst ? undefined : plainEnd(this.quest, from, guide, steps);
      if (plain) return { to: plain, admission };

      const found = await this.examine(
        from,
        guide,
        stepsToExamine(scene.terrain.cellM, guide, steps, ends),
        MARGINS_M[widening],
      );
      if (typeof found === 'object') return { ...found, admission };
      if (found === 'dead-end') return undefined;
    }
    const network = { ...region.hopeful, admission: this.admission };
    throw noWayAcross(this.quest, {
      network,
      fields: await this.fields(),
      entry,
      goalCell: this.goalCell,
      from,
    });
  }

  private async examine(
    from: MapPoint,
    guide: SolvedField,
    steps: Step[],
    marginM: number,
  ): Promise<Omit<Stretch, 'admission'> | 'dead-end' | 'nothing-new'> {
    const { job, scene, region, goal } = this.quest;
    const { relief } = region;
    const last = steps.at(-1);
    const aim = last?.cell === this.goalCell ? undefined : last;
    const shape = shapeAround(relief, [from, ...steps, ...(aim ? [] : [goal])], marginM);
    const closeup = await region.closeup(job, shape, scene.tuning);
    const { maxAdmission } = scene.tuning;
    const needed = steps.some(({ isRisky }) => isRisky) ? 'high' : maxAdmission === 'low' ? 'low' : 'contact';
    const reachAt = (level: AdmissionLevel): Promise<Reach> =>
      timed(job, 'scouting', () => new Reach(closeup.scene, relief, from, level));

    const reach = await reachAt(needed);
    const exit = aim ? reach.exit(guide, aim) : reach.includes(goal) ? goal : undefined;
    const cells = [this.entryAt(from), ...steps.map(({ cell }) => cell)];
    // A way round within the window may still be the wrong side to have come from.
    if (exit && !reach.isDetour(exit, cells, guide)) {
      // Where the overview keeps to low risk, so does the exit if it can. Contact risk is worth no dead end, though.
      const isLow = aim && needed === 'contact' && guide === (await this.fields()).low;
      return { to: (isLow ? (await reachAt('low')).exit(guide, aim) : undefined) ?? exit, shape };
    }

    const { low, contact, high } = this.admission;
    const admission = { low: low.slice(), contact: contact.slice(), high: high.slice() };
    const missed = aim ? undefined : goal;
    if (!reach.cut(admission, missed)) return exit ? { to: exit, shape } : 'nothing-new';
    for (const level of ADMISSION_LEVELS.slice(ADMISSION_LEVELS.indexOf(needed) + 1))
      (await reachAt(level)).cut(admission, missed);
    [this.admission, this.guide] = [admission, undefined];
    this.lessons++;
    return 'dead-end';
  }
}
