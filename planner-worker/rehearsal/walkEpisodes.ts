import type { Run, RunSummary } from '#app/mission/run.ts';
import { COMMAND_PERIOD_S } from '#app/robot/referenceTracker.ts';
import type { Controller } from '#simulator/controller/controller.ts';
import { TICK_S } from '#simulator/controller/spec.ts';
import { createSimulation } from '#simulator/simulation.ts';
import type { Placement } from '#simulator/walker.ts';
import { MissionExecutive, type Course } from '../executive/MissionExecutive.ts';
import { RunRecorder } from '../executive/RunRecorder.ts';

const FRAMES_PER_COMMAND = Math.round(COMMAND_PERIOD_S / TICK_S);
/** A filmed run goes on for this long after its outcome, to show the robot come to rest. */
const SETTLING_S = 1.5;

/** One robot's world, and what it is to do there. */
export interface Episode {
  placement: Placement;
  course: Course;
}

/** Walks the episodes side by side, each to its outcome. Only filmed runs have frames. */
async function walk(
  controller: Controller,
  episodes: readonly Episode[],
  isFilmed: boolean,
): Promise<RunRecorder[]> {
  const simulation = await createSimulation(controller, episodes.length);
  try {
    const all = episodes.map(({ placement, course }, index) => {
      const robot = simulation.robots[index];
      robot.place(placement);
      return {
        robot,
        executive: new MissionExecutive(robot, course),
        recorder: new RunRecorder(robot.state()),
      };
    });
    for (
      let going = all;
      going.length > 0;
      going = going.filter(({ robot, recorder }) => robot.isActive || !recorder.summary)
    ) {
      for (const { robot, executive, recorder } of going) {
        const tick = await executive.tick();
        const state = robot.state();
        recorder.addTick(tick, state);
        if (recorder.summary && state.timeS >= recorder.summary.timeS + (isFilmed ? SETTLING_S : 0))
          robot.park();
      }
      for (let frame = 0; frame < FRAMES_PER_COMMAND; frame++) {
        if (isFilmed) for (const { robot, recorder } of going) recorder.addFrame(robot.state());
        await simulation.advance(TICK_S);
      }
    }
    return all.map(({ recorder }) => recorder);
  } finally {
    simulation.dispose();
  }
}

export async function walkEpisodes(
  controller: Controller,
  episodes: readonly Episode[],
): Promise<RunSummary[]> {
  return (await walk(controller, episodes, false)).flatMap(({ summary }) => summary ?? []);
}

export async function filmEpisode(controller: Controller, episode: Episode): Promise<Run> {
  const [recorder] = await walk(controller, [episode], true);
  return recorder.run();
}
