import type { Pose } from '#app/geometry/frames.ts';
import type { Errand, Method } from '../navigators/navigator.ts';
import type { Passage } from './passage.ts';
import { timed, type Job } from './Stage.ts';

/** The fields are solved first, so that their time does not count as the decisions'. */
export async function timedPlan(job: Job, method: Method, errand: Errand, from: Pose): Promise<Passage[]> {
  const fields = await errand.fields();
  return timed(job, 'decisions', () =>
    method.plan({ ...errand, fields: () => Promise.resolve(fields) }, from),
  );
}
