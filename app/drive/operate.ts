import type { OperatorCalls } from '../link/calls.ts';
import type { Answer } from '../planner/calls.ts';
import type { DriveCalls } from './calls.ts';
import type { DriveStatus } from './status.ts';

/**
 * Starts or resumes a mission. Call it only on the operator's confirmation. It takes two keys: the operator's side
 * alone can arm the link, and the planner sends nothing until its checks have passed.
 */
export async function go(
  link: Pick<OperatorCalls, 'arm'>,
  planner: Pick<DriveCalls, 'startDrive'>,
): Promise<Answer<DriveStatus>> {
  const armed = await link.arm('mission');
  return armed.status === 'ok' ? planner.startDrive() : armed;
}
