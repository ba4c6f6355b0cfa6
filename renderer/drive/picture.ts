import { distanceM } from '#app/geometry/frames.ts';
import type { RunFrame } from '#app/mission/run.ts';
import type { ExplainedDecision } from '#app/planner/plan.ts';
import { HAS_GRAPHICS_CARD } from '../map/scene/graphicsCard.ts';
import { showLive, showRecording, usePlayback } from '../playback/playback.ts';
import type { Recording } from '../playback/recording.ts';
import { useDocumentStore } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { useDrive } from './live.ts';

/** The log has every frame. The screen keeps only enough of them to draw the track. */
const TRACK_STEP_M = 0.2;
/** WebGL in software must leave the processors to the link and the planner, and the page free for the stop key. */
const DRAWING_GAP_MS = HAS_GRAPHICS_CARD ? 0 : 500;
const NO_ROUTE: never[] = [];

let decisions: ExplainedDecision[] = [];
let track: Recording | null = null;
let newest: RunFrame | null = null;
let drawnAtMs = -Infinity;

/** Puts the live robot and its route on the map, if that is in Drive. */
export function drawLive(): void {
  if (useMode.getState().mode !== 'drive') return;
  const { applied, route } = useDrive.getState();
  if (!track || !newest || applied?.terrain !== useDocumentStore.getState().document?.terrain) {
    showRecording(null);
    return;
  }
  drawnAtMs = performance.now();
  const points = route?.plan.route ?? NO_ROUTE;
  if (points !== usePlayback.getState().route) usePlayback.setState({ route: points });
  showLive(track, newest);
}

export function addFrame(frame: RunFrame): void {
  const frames = track?.frames ?? [];
  const last = frames.at(-1);
  if (!last || distanceM(last.robot.pose, frame.robot.pose) >= TRACK_STEP_M)
    track = { frames: [...frames, frame], decisions };
  newest = frame;
  if (performance.now() - drawnAtMs >= DRAWING_GAP_MS) drawLive();
}

export function addDecision(index: number, decision: ExplainedDecision): void {
  if (index === 0) decisions = [];
  decisions[index] = decision;
  track &&= { ...track, decisions };
}

/** For a robot that has been placed anew, or is no longer placed. */
export function forgetTrack(): void {
  track = newest = null;
  drawLive();
}
