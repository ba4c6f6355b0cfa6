import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { RunFrame } from '#app/mission/run.ts';
import type { ExplainedDecision } from '#app/planner/plan.ts';
import { HAS_GRAPHICS_CARD } from '../map/scene/graphicsCard.ts';
import { playhead, showLive, showRecording, usePlayback } from '../playback/playback.ts';
import type { Recording } from '../playback/recording.ts';
import { useDocumentStore } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { useDrive } from './live.ts';

/** The log has every frame. The screen keeps only enough of them to draw the track. */
const TRACK_STEP_M = 0.2;
/** A robot that has moved less than this is not drawn again. */
const UNMOVED = { m: 0.005, rad: 0.01 };
/** WebGL in software must leave the processors to the link and the planner, and the page free for the stop key. */
const SOFTWARE_REST = { leastMs: 400, mostMs: 1200, timesDrawing: 3 };
const NO_ROUTE: MapPoint[] = [];

let decisions: ExplainedDecision[] = [];
let track: Recording | null = null;
let newest: RunFrame | null = null;
let restsUntilMs = 0;

function restAfterDrawing(): void {
  const beganMs = performance.now();
  restsUntilMs = Infinity;
  // The second animation frame comes once the first has been put on screen.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      const nowMs = performance.now();
      const { leastMs, mostMs, timesDrawing } = SOFTWARE_REST;
      restsUntilMs = nowMs + clamp(timesDrawing * (nowMs - beganMs), leastMs, mostMs);
    }),
  );
}

function looksAsDrawn({ robot, decisionIndex }: RunFrame): boolean {
  const drawn = playhead.getState().moment?.frame;
  if (drawn?.decisionIndex !== decisionIndex) return false;
  const { pose, zM, pitchRad, rollRad } = drawn.robot;
  const turnsRad = [robot.pose.yawRad - pose.yawRad, robot.pitchRad - pitchRad, robot.rollRad - rollRad];
  return (
    Math.hypot(distanceM(pose, robot.pose), robot.zM - zM) < UNMOVED.m &&
    Math.hypot(...turnsRad) < UNMOVED.rad
  );
}

/** Puts the live robot and its route on the map, if that is in Drive. */
export function drawLive(): void {
  if (useMode.getState().mode !== 'drive') return;
  const { applied, route } = useDrive.getState();
  if (!track || !newest || applied?.terrain !== useDocumentStore.getState().document?.terrain) {
    if (usePlayback.getState().recording) showRecording(null);
    return;
  }
  if (!HAS_GRAPHICS_CARD) restAfterDrawing();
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
  if (performance.now() >= restsUntilMs && !looksAsDrawn(frame)) drawLive();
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
