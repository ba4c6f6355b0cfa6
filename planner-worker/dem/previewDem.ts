import { basename } from 'node:path';
import { toDeg } from '#app/geometry/angles.ts';
import { bodyOf } from '#app/geometry/crs.ts';
import { mapToDem } from '#app/geometry/frames.ts';
import type { DemFile } from '#app/mission/mission.ts';
import type { DemPreview } from '#app/planner/demPreview.ts';
import { toRefusal } from '#app/refusal.ts';
import { createHeightGrid, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { cellSizeM, demBounds, demToRaster, type DemPlace } from './dem.ts';
import { holdsNoHeights } from './faults.ts';
import { scaleHeights, toElevationsM, type HeightScale } from './heightScale.ts';
import { mapShapes } from './mapShapes.ts';
import { openStored } from './openDem.ts';
import { placeDem, type Placement, type Question } from './placeDem.ts';
import { sampleSmooth, type Raster } from './sampleRaster.ts';
import { scanDem } from './scanDem.ts';
import type { RasterHeader } from './storedRaster.ts';

const SKETCH_SIDE_CELLS = 320;
const STEEP_SHARE = 0.01;
/** Until its heights have a scale, a map is drawn this high for its length. */
const STAND_IN_RELIEF = 0.08;

/** All that a preview needs of a file, in its stored units, so that trying another figure reads nothing. */
export interface Thumbnail extends Raster {
  header: RasterHeader;
  /** Each cell is the mean of a square of this many source cells a side. */
  stride: number;
  stored: { min: number; max: number };
}

export async function readThumbnail(path: string): Promise<Thumbnail> {
  const raster = await openStored(path);
  const { affine, crs, coding } = raster;
  const stride = Math.ceil(Math.max(raster.width, raster.height) / SKETCH_SIDE_CELLS);
  const [width, height] = [Math.ceil(raster.width / stride), Math.ceil(raster.height / stride)];
  const sums = new Float64Array(width * height);
  const counts = new Uint32Array(width * height);
  const header = { width: raster.width, height: raster.height, affine, crs, coding };
  const stored = await scanDem(
    {
      ...header,
      readElevationsM: async (window) =>
        toElevationsM(await raster.read(window), coding, { metresPerStored: 1, offsetM: 0 }),
    },
    (piece) => {
      for (let row = piece.row, at = 0; row < piece.row + piece.height; row++) {
        const first = Math.floor(row / stride) * width;
        for (let column = piece.column; column < piece.column + piece.width; column++, at++) {
          if (Number.isNaN(piece.elevationsM[at])) continue;
          const cell = first + Math.floor(column / stride);
          sums[cell] += piece.elevationsM[at];
          counts[cell]++;
        }
      }
    },
  );
  if (stored.min > stored.max) throw holdsNoHeights(basename(path));
  return { header, stride, stored, width, height, elevationsM: sums.map((sum, cell) => sum / counts[cell]) };
}

function ownFigures(path: string, header: RasterHeader): DemPreview['own'] {
  const { affine, coding } = header;
  const figure = (answer: Question | { assumption?: string }): { question?: string; isAssumed: boolean } =>
    'question' in answer ? { ...answer, isAssumed: false } : { isAssumed: answer.assumption !== undefined };
  const size = figure(placeDem({ kind: 'file', path }, header));
  const scale = figure(scaleHeights({ kind: 'file', path }, header));
  const step = affine && Math.hypot(affine.columnStep.x, affine.columnStep.y);
  const storedUnit = coding.scale ?? (coding.bareLevels ? undefined : 1);
  const hasOpenUnit = ({ question, isAssumed }: typeof size): boolean => isAssumed || question !== undefined;
  const { offsetM } = scaleHeights({ kind: 'file', path, zScale: 1 }, header) as HeightScale;
  return {
    cellSizeM: { ...size, inMetres: hasOpenUnit(size) && step ? { value: step } : undefined },
    zScale: {
      ...scale,
      inMetres:
        hasOpenUnit(scale) && storedUnit !== undefined && storedUnit > 0
          ? { value: storedUnit, zOffsetM: offsetM || undefined }
          : undefined,
    },
  };
}

function steepDegOf({ width, height, cellM, heightsM }: HeightGrid): number {
  const rises: number[] = [];
  for (let cell = 0; cell < width * (height - 1); cell++) {
    const riseM = Math.hypot(heightsM[cell + 1] - heightsM[cell], heightsM[cell + width] - heightsM[cell]);
    if (cell % width < width - 1 && !Number.isNaN(riseM)) rises.push(riseM);
  }
  const steepM = Float64Array.from(rises)
    .sort()
    .at(Math.floor((1 - STEEP_SHARE) * rises.length));
  return toDeg(Math.atan2(steepM ?? 0, cellM));
}

function obstacleTo(place: DemPlace): string | undefined {
  try {
    mapShapes(place);
    return undefined;
  } catch (error) {
    return toRefusal(error).message;
  }
}

export function previewDem(file: DemFile, thumbnail: Thumbnail): DemPreview {
  const { header, stride, stored } = thumbnail;
  const { width, height } = header;
  const placed = placeDem(file, header);
  const placement =
    'question' in placed ? (placeDem({ ...file, cellSizeM: 1 }, header) as Placement) : placed;
  const place = { name: basename(file.path), width, height, ...placement };
  const { min, max } = demBounds(place);
  const frame = { origin: min, metresPerUnit: place.metresPerUnit, datumM: 0 };
  const extentM = {
    east: (max.x - min.x) * frame.metresPerUnit.x,
    north: (max.y - min.y) * frame.metresPerUnit.y,
  };
  const longestM = Math.max(extentM.east, extentM.north);

  const scaled = scaleHeights(file, header);
  const standIn = { ...file, zScale: (STAND_IN_RELIEF * longestM) / (stored.max - stored.min || 1) };
  const { metresPerStored, offsetM } =
    'question' in scaled ? (scaleHeights(standIn, header) as HeightScale) : scaled;
  const endsM = [stored.min, stored.max].map((value) => value * metresPerStored + offsetM);

  const cellM = longestM / Math.max(thumbnail.width, thumbnail.height);
  const [across, down] = [extentM.east, extentM.north].map((sideM) => Math.max(1, Math.round(sideM / cellM)));
  const sketch = createHeightGrid({ width: across, height: down, cellM }, (xM, yM) => {
    const { column, row } = demToRaster(place.affine, mapToDem(frame, { xM, yM }));
    return (sampleSmooth(thumbnail, column / stride, row / stride) - stored.min) * metresPerStored;
  });
  return {
    own: ownFigures(file.path, header),
    width,
    height,
    cellSizeM: cellSizeM(place)[place.coordinateUnit === '°' ? 'y' : 'x'],
    zScale: metresPerStored,
    zOffsetM: offsetM,
    extentM,
    elevationM: { min: Math.min(...endsM), max: Math.max(...endsM) },
    steepDeg: steepDegOf(sketch),
    sketch,
    body: bodyOf(header.crs.definition),
    obstacle: 'question' in placed ? undefined : obstacleTo(place),
  };
}
