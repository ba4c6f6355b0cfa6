import { basename } from 'node:path';
import { bodyOf } from '#app/geometry/crs.ts';
import type { DemFile } from '#app/mission/mission.ts';
import { RefusalError, type DemOption } from '#app/refusal.ts';
import type { Dem } from './dem.ts';
import { scaleHeights, toElevationsM } from './heightScale.ts';
import { placeDem, type Question } from './placeDem.ts';
import { readRaster } from './readers/readRaster.ts';
import { withSidecars } from './sidecars.ts';
import type { StoredRaster } from './storedRaster.ts';

const REQUESTS: Record<DemOption, string> = {
  cellSizeM: 'Give its cell size with --cell-size.',
  zScale: 'Give metres per stored unit with --z-scale.',
};

/** Asks for all that is missing at once. */
function askFor(name: string, answers: Record<DemOption, Question | object>): RefusalError {
  const needs = (Object.keys(REQUESTS) as DemOption[]).filter((option) => 'question' in answers[option]);
  const sentences = needs.map((option, index) => {
    const { question } = answers[option] as Question;
    return `${index === 0 ? name : 'It also'} ${question}. ${REQUESTS[option]}`;
  });
  return new RefusalError('unsupported-dem', sentences.join(' '), { needs });
}

/** A terrain file's own account of itself, with that of the files beside it. */
export async function openStored(path: string): Promise<StoredRaster> {
  return withSidecars(path, await readRaster(path));
}

/** Opens a terrain file of any format that Footfall reads, and settles what its numbers mean on the ground. */
export async function openDem(file: DemFile): Promise<Dem> {
  const name = basename(file.path);
  const raster = await openStored(file.path);
  const placement = placeDem(file, raster);
  const scale = scaleHeights(file, raster);
  if ('question' in placement || 'question' in scale)
    throw askFor(name, { cellSizeM: placement, zScale: scale });

  const { width, height } = raster;
  const { assumption, ...place } = placement;
  return {
    name,
    width,
    height,
    ...place,
    metresPerStored: scale.metresPerStored,
    assumptions: [assumption, scale.assumption].filter((each) => each !== undefined),
    body: bodyOf(raster.crs.definition),
    readElevationsM: async (window = { column: 0, row: 0, width, height }) =>
      toElevationsM(await raster.read(window), raster.coding, scale),
  };
}
