import {
  plannerCallSchemas,
  type Answer,
  type PlannerArguments,
  type PlannerCallName,
  type PlannerResult,
} from '#app/planner/calls.ts';
import { toRefusal } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import type { Job } from '../planning/Stage.ts';

/** Makes a call of the planner from its work: checks the arguments, cancels the call before, and never rejects. */
export function answering<Name extends PlannerCallName>(
  name: Name,
  onStage: (label: string) => void,
  work: (job: Job, ...args: PlannerArguments<Name>) => PlannerResult<Name> | Promise<PlannerResult<Name>>,
  /** Calls cancel each other only within one lane. */
  laneOf: (...args: PlannerArguments<Name>) => string = () => name,
): (...args: unknown[]) => Promise<Answer<PlannerResult<Name>>> {
  const newest = new Map<string, AbortController>();
  return async (...unchecked) => {
    const controller = new AbortController();
    try {
      const args = parseOrRefuse(
        plannerCallSchemas[name],
        unchecked,
        'invalid-input',
        `The request for "${name}"`,
      ) as PlannerArguments<Name>;
      const lane = laneOf(...args);
      newest.get(lane)?.abort();
      newest.set(lane, controller);
      return {
        status: 'ok',
        value: await work({ signal: controller.signal, onStage, timingsMs: {} }, ...args),
      };
    } catch (error) {
      return error instanceof DOMException && error.name === 'AbortError'
        ? { status: 'superseded' }
        : toRefusal(error);
    }
  };
}
