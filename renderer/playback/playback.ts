import { create, createStore } from 'zustand';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { RunFrame } from '#app/mission/run.ts';
import { useView } from '../state/view.ts';
import { durationOf, elapsedAt, momentAt, type Moment, type Recording } from './recording.ts';

interface Playback {
  recording: Recording | null;
  /** The route that the run was given, where that is not the mission's plan. */
  route: MapPoint[] | null;
  isPlaying: boolean;
  /** Recorded seconds for each real one. */
  speed: number;
  /** The decision in force at the playhead; -1 before the first. */
  decisionIndex: number;
}

/** The one run on screen, whatever its source. The map, the timeline and the inspector all read it. */
export const usePlayback = create<Playback>(() => ({
  recording: null,
  route: null,
  isPlaying: false,
  speed: 1,
  decisionIndex: -1,
}));

/** Changes with every drawn frame, so it has no hook: its readers write straight to the scene or the DOM. */
export const playhead = createStore<{ moment: Moment | null }>(() => ({ moment: null }));

/** A longer gap between drawn frames is a hidden window, whose time should not count. */
const LONGEST_STEP_S = 1;
let advancedAtMs = 0;

function showMoment(moment: Moment | null): void {
  const before = usePlayback.getState().decisionIndex;
  playhead.setState({ moment });
  const decisionIndex = moment?.frame.decisionIndex ?? -1;
  if (decisionIndex === before) return;
  usePlayback.setState({ decisionIndex });
  useView.setState({ candidateIndex: null });
}

export function seek(elapsedS: number): void {
  const { recording } = usePlayback.getState();
  showMoment(recording && momentAt(recording, elapsedS));
}

/** A live robot's newest frame, at the end of the way that it has come. */
export function showLive(recording: Recording, frame: RunFrame): void {
  if (recording !== usePlayback.getState().recording) usePlayback.setState({ recording });
  showMoment({ elapsedS: frame.robot.timeS, frameIndex: recording.frames.length - 1, frame });
}

/** Paused at its start. Null takes the robot off the map. */
export function showRecording(recording: Recording | null): void {
  usePlayback.setState({ recording, route: null, isPlaying: false });
  useView.setState({ candidateIndex: null });
  seek(0);
}

export function pause(): void {
  usePlayback.setState({ isPlaying: false });
}

function isAtEnd(): boolean {
  const { recording } = usePlayback.getState();
  return recording === null || playhead.getState().moment?.elapsedS === durationOf(recording);
}

/** From the playhead, or from the start if that is at the end. */
export function play(): void {
  if (isAtEnd()) seek(0);
  advancedAtMs = performance.now();
  usePlayback.setState(({ recording }) => ({ isPlaying: recording !== null }));
}

export function pauseAtFrame(frameIndex: number): void {
  const { recording } = usePlayback.getState();
  pause();
  if (recording && frameIndex >= 0) seek(elapsedAt(recording, frameIndex));
}

/** Moves the playhead on by the real time that has passed. The scene calls it before it draws. */
export function advancePlayback(nowMs: number): void {
  const { isPlaying, speed } = usePlayback.getState();
  const { moment } = playhead.getState();
  if (!isPlaying || !moment) return;
  seek(moment.elapsedS + speed * Math.min((nowMs - advancedAtMs) / 1000, LONGEST_STEP_S));
  advancedAtMs = nowMs;
  if (isAtEnd()) pause();
}
