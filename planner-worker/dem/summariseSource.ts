import { demToMap, type MapFrame } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import { rasterToDem, type Dem } from './dem.ts';
import type { SourceCells } from './SourceCells.ts';

const BLOCK_CELLS = 1024;

/** What the source cells under each cell of a coarser grid come to. */
export interface Summary {
  /** Of those that are known. NaN where none is. */
  meansM: Float64Array;
  /**
   * The sharpest bend among them, as a second difference: a step gives its height, and any plane 0. Infinity where
   * known cells meet NoData.
   */
  bendsM: Float32Array;
}

/** One pass over a source, block by block, so that no wall or hole falls between the samples of an overview. */
export async function summariseSource(
  dem: Dem,
  source: SourceCells,
  frame: MapFrame,
  { width, height, cellM }: GridShape,
): Promise<Summary> {
  const sumsM = new Float64Array(width * height);
  const counts = new Uint32Array(width * height);
  const bendsM = new Float32Array(width * height);
  const [first, along, down] = [
    [0.5, 0.5],
    [1.5, 0.5],
    [0.5, 1.5],
  ].map(([column, row]) => demToMap(frame, rasterToDem(dem.affine, column, row)));
  const [x0, xAlong, xDown] = [first.xM, along.xM - first.xM, down.xM - first.xM].map((m) => m / cellM);
  const [y0, yAlong, yDown] = [first.yM, along.yM - first.yM, down.yM - first.yM].map((m) => m / cellM);

  for (let top = 0; top < dem.height; top += BLOCK_CELLS) {
    for (let left = 0; left < dem.width; left += BLOCK_CELLS) {
      const side = BLOCK_CELLS + 2;
      const piece = await source.read({ column: left - 1, row: top - 1, width: side, height: side });
      const { elevationsM, width: stride } = piece;
      const endColumn = Math.min(dem.width, left + BLOCK_CELLS);
      for (let row = top; row < Math.min(dem.height, top + BLOCK_CELLS); row++) {
        const rowStep = row > 0 && row < dem.height - 1 ? stride : 0;
        let at = (row - piece.row) * stride + left - piece.column;
        for (let column = left; column < endColumn; column++, at++) {
          const hereM = elevationsM[at];
          if (Number.isNaN(hereM)) continue;
          const x = clamp(Math.floor(x0 + column * xAlong + row * xDown), 0, width - 1);
          const cell = clamp(Math.floor(y0 + column * yAlong + row * yDown), 0, height - 1) * width + x;
          sumsM[cell] += hereM;
          counts[cell]++;
          const step = column > 0 && column < dem.width - 1 ? 1 : 0;
          const bendM = Math.max(
            Math.abs(elevationsM[at - step] + elevationsM[at + step] - 2 * hereM),
            Math.abs(elevationsM[at - rowStep] + elevationsM[at + rowStep] - 2 * hereM),
          );
          if (!(bendM <= bendsM[cell])) bendsM[cell] = Number.isNaN(bendM) ? Infinity : bendM;
        }
      }
    }
  }
  return { meansM: sumsM.map((sumM, cell) => sumM / counts[cell]), bendsM };
}
