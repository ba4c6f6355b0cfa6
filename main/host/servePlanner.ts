import { connectCalls, type Channel } from '#app/host/link.ts';
import type { PlannerEvents } from '#app/planner/calls.ts';
import { createPlanner } from '#planner-worker/service/createPlanner.ts';

/** The body of a planner process, under either host. */
export function servePlanner(channel: Channel): void {
  const { calls } = createPlanner({
    progress: (stage) => void page.progress.asEvent(stage),
    frontierProgress: (frontier) => void page.frontierProgress.asEvent(frontier),
    rehearsalProgress: (runs) => void page.rehearsalProgress.asEvent(runs),
  });
  const page = connectCalls<PlannerEvents>(calls, channel);
}
