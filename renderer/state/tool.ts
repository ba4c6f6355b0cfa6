import { create } from 'zustand';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { Mission, Zone } from '#app/mission/mission.ts';
import { faceSpotTowards, setSpot, useSpot } from '../drive/spot.ts';
import { getDocument } from './document.ts';
import { addZone, insertGoal, placeWaypoint, toDemPoint } from './edits.ts';

/** What a click on the terrain does. */
export type Tool = 'inspect' | 'start' | 'goal' | 'robot' | 'facing' | 'brush' | 'measure' | Zone['kind'];

export const LEAST_CORNERS = 3;

interface ToolState {
  chosen: Tool;
  /** Of the zone or the measured line that is being drawn. */
  corners: MapPoint[];
  /** The goal before which a new one goes. Without it, that is the last. */
  before?: number;
}

export const useTool = create<ToolState>(() => ({ chosen: 'inspect', corners: [] }));

export function chooseTool(chosen: Tool, before?: number): void {
  useTool.setState({ chosen, corners: [], before });
}

export function toggleTool(tool: Tool): void {
  chooseTool(useTool.getState().chosen === tool ? 'inspect' : tool);
}

export function newGoalIndex({ before = Infinity }: ToolState, goalCount: number): number {
  return Math.min(before, goalCount);
}

export function isZoneTool(tool: Tool): tool is Zone['kind'] {
  return tool === 'keep-out' || tool === 'keep-in' || tool === 'slow';
}

/** A mission that lacks its start or a goal asks for them unbidden. */
export function activeTool(chosen: Tool, { start, goals }: Mission): Tool {
  if (chosen !== 'inspect') return chosen;
  if (!start) return 'start';
  return goals.length === 0 ? 'goal' : 'inspect';
}

export function applyTool(tool: Exclude<Tool, 'inspect' | 'brush'>, point: MapPoint): void {
  if (isZoneTool(tool) || tool === 'measure') {
    useTool.setState(({ corners }) => ({ corners: [...corners, point] }));
    return;
  }
  if (tool === 'robot') setSpot({ at: toDemPoint(point) });
  else if (tool === 'facing') faceSpotTowards(point);
  else if (tool === 'start') placeWaypoint('start', toDemPoint(point));
  else insertGoal(newGoalIndex(useTool.getState(), getDocument().mission.goals.length), toDemPoint(point));
  chooseTool(tool === 'robot' && useSpot.getState().method === 'pose' ? 'facing' : 'inspect');
}

export function finishZone(): void {
  const { chosen, corners } = useTool.getState();
  if (!isZoneTool(chosen) || corners.length < LEAST_CORNERS) return;
  addZone(chosen, corners);
  chooseTool('inspect');
}

export function dropLastCorner(): void {
  useTool.setState(({ corners }) => ({ corners: corners.slice(0, -1) }));
}
