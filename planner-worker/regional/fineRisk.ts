import { cellAt, cellCentre, type GridShape } from '#app/terrain/heightGrid.ts';
import { GROUND_CLASSES } from '#app/planner/risk.ts';
import { riskLayer } from '../planning/riskLayer.ts';
import type { Scene } from '../planning/scene.ts';
import type { Job } from '../planning/Stage.ts';
import { APRON_M } from './Reach.ts';
import { shapeAround } from './Windows.ts';

const UNKNOWN = GROUND_CLASSES.indexOf('unknown');

/**
 * The risk layer on a rectangle of planning cells of any map. On a large one the pack rates it now, which takes a
 * learned pack about half a second for 20 x 20 m, so ask only for what is being looked at.
 */
export async function fineRisk(
  job: Job,
  scene: Scene,
  shape: GridShape,
  heading: number | 'worst',
): Promise<Uint8Array> {
  const { region, tuning } = scene;
  const cells = shape.width * shape.height;
  const corners = [cellCentre(shape, 0), cellCentre(shape, cells - 1)];
  const rated = region
    ? (await region.closeup(job, shapeAround(region.relief, corners, APRON_M), tuning)).scene
    : scene;
  const classes = riskLayer(rated, heading);
  return new Uint8Array(cells).map((_, cell) => {
    const { xM, yM } = cellCentre(shape, cell);
    const at = cellAt(rated.terrain, xM, yM);
    return at < 0 ? UNKNOWN : classes[at];
  });
}
