import { isSameMission, useDocument } from '../state/document.ts';
import { useDrive } from './live.ts';

/** Whether the mission on screen differs from the one that the robot has been given. */
export function useIsEdited(): boolean {
  const mission = useDocument((document) => document.mission);
  const applied = useDrive((drive) => drive.applied);
  return applied === null || !isSameMission(applied.mission, mission);
}
