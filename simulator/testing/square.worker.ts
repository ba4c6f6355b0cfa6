import { RefusalError } from '#app/refusal.ts';
import { serveJobs } from '../node/workerPool.ts';

serveJobs((job) => {
  if (job === 'refuse') throw new RefusalError('off-map', 'That is off the map.', { waypoint: 'start' });
  if (job === 'exit') process.exit(1);
  while (job === 'hang');
  return job * job;
});
