import { create } from 'zustand';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { Mission, Zone } from '#app/mission/mission.ts';
import { faceSpotTowards, setSpot, useSpot } from '../drive/spot.ts';
import { getDocument } from './document.ts';
import { addZone, placeWaypoint, toDemPoint } from './edits.ts';

/** What a click on the terrain does. */
export type Tool = 'inspect' | 'start' | 'goal' | 'robot' | 'facing' | 'brush' | Zone['kind'];

export const LEAST_CORNERS = 3;

export const useTool = create<{ chosen: Tool; corners: MapPoint[] }>(() => ({
  chosen: 'inspect',
  corners: [],
}));

export function chooseTool(chosen: Tool): void {
  useTool.setState({ chosen, corners: [] });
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
  if (isZoneTool(tool)) {
    useTool.setState(({ corners }) => ({ corners: [...corners, point] }));
    return;
  }
  if (tool === 'robot') setSpot({ at: toDemPoint(point) });
  else if (tool === 'facing') faceSpotTowards(point);
  else placeWaypoint(tool === 'start' ? 'start' : getDocument().mission.goals.length, toDemPoint(point));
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
