import type { PlannerCalls } from '#app/planner/calls.ts';
import { hasFinerHeights, tileShape, type Tile } from '#app/planner/mapTiles.ts';
import { RefusalError } from '#app/refusal.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import { demStamp } from '../dem/demFiles.ts';
import type { Orthophoto } from '../dem/photo/Orthophoto.ts';
import type { Thumbnail } from '../dem/previewDem.ts';
import { reliefOf } from '../dem/Relief.ts';
import type { Pipeline } from '../planning/Pipeline.ts';
import { Stage } from '../planning/Stage.ts';
import { fineRisk } from '../regional/fineRisk.ts';
import { answering } from './answering.ts';

function cellsOf(map: GridShape, tile: Tile): GridShape {
  const shape = tileShape(map, tile);
  if (shape.width * shape.height === 0) throw new RefusalError('off-map', 'That tile lies beside the map.');
  return shape;
}

/** What the page asks only in order to draw. */
export function mapCalls(
  pipeline: Pipeline,
  onStage: (label: string) => void,
): Pick<PlannerCalls, 'previewDem' | 'heightTile' | 'photoTile' | 'riskTile'> {
  const thumbnails = new Stage<Thumbnail>('preview', 'Reading the terrain');
  const photos = new Stage<Orthophoto>('photo', 'Reading the orthophoto');
  return {
    previewDem: answering('previewDem', onStage, async (job, file) => {
      const { previewDem, readThumbnail } = await import('../dem/previewDem.ts');
      const key = pipeline.key([], file.path, await demStamp(file.path));
      return previewDem(file, await thumbnails.get(job, key, () => readThumbnail(file.path)));
    }),
    heightTile: answering('heightTile', onStage, async (job, source, tile) => {
      const terrain = await pipeline.terrain(job, source);
      const relief = reliefOf(terrain);
      if (!relief || !hasFinerHeights(terrain, tile.level))
        throw new RefusalError('invalid-input', `The terrain has no tiles at level ${tile.level}.`);
      return relief.cut(cellsOf(terrain, tile));
    }),
    riskTile: answering('riskTile', onStage, async (job, mission, heading, tile) => {
      const scene = await pipeline.missionScene(job, mission);
      const shape = cellsOf(scene.terrain, tile);
      return { ...shape, classes: await fineRisk(job, scene, shape, heading) };
    }),
    photoTile: answering(
      'photoTile',
      onStage,
      async (job, source, path, tile) => {
        const { Orthophoto } = await import('../dem/photo/Orthophoto.ts');
        const terrain = await pipeline.terrain(job, source);
        const key = pipeline.key([terrain], path, await demStamp(path));
        const photo = await photos.get(job, key, () => Orthophoto.open(terrain, path));
        return photo.cut(cellsOf(terrain, tile));
      },
      // Trying another picture must not cancel drawing this one.
      (_source, path) => path,
    ),
  };
}
