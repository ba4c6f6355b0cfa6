import type { PlannerCalls } from '#app/planner/calls.ts';
import { demStamp } from '../dem/demFiles.ts';
import type { Thumbnail } from '../dem/previewDem.ts';
import { Stage } from '../planning/Stage.ts';
import { answering } from './answering.ts';

/** What the page asks only in order to draw. */
export function mapCalls(onStage: (label: string) => void): Pick<PlannerCalls, 'previewDem'> {
  const thumbnails = new Stage<Thumbnail>('preview', 'Reading the terrain');
  return {
    previewDem: answering('previewDem', onStage, async (job, file) => {
      const { previewDem, readThumbnail } = await import('../dem/previewDem.ts');
      const key = JSON.stringify([file.path, await demStamp(file.path)]);
      return previewDem(file, await thumbnails.get(job, key, () => readThumbnail(file.path)));
    }),
  };
}
