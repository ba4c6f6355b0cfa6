import { parentPort } from 'node:worker_threads';
import { postingColumns } from '#app/host/columns.ts';
import { connectCalls } from '#app/host/link.ts';
import type { PlannerEvents } from '#app/planner/calls.ts';
import { createPlanner } from '#planner-worker/service/createPlanner.ts';

const { calls } = createPlanner({
  progress: (stage) => void page.progress.asEvent(stage),
  planDraft: (line) => void page.planDraft.asEvent(line),
  frontierProgress: (frontier) => void page.frontierProgress.asEvent(frontier),
  rehearsalProgress: (runs) => void page.rehearsalProgress.asEvent(runs),
  frontierRehearsed: (run) => void page.frontierRehearsed.asEvent(run),
});
const page = connectCalls<PlannerEvents>(
  calls,
  postingColumns({
    post: (message) => parentPort?.postMessage(message),
    on: (receive) => void parentPort?.on('message', receive),
  }),
);
