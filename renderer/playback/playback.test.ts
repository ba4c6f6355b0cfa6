import { afterEach, describe, expect, it, vi } from 'vitest';
import { useView } from '../state/view.ts';
import { advancePlayback, pause, play, playhead, seek, showRecording, usePlayback } from './playback.ts';
import { momentAt } from './recording.ts';
import { recordingOf } from './testing/recordingOf.ts';
import { spansOf, speedSamples } from './timelineMarks.ts';

const elapsedS = () => playhead.getState().moment?.elapsedS;

function playFrom(nowMs: number) {
  vi.spyOn(performance, 'now').mockReturnValue(nowMs);
  play();
}

afterEach(() => {
  vi.restoreAllMocks();
  showRecording(null);
  usePlayback.setState({ speed: 1 });
});

describe('a moment of a recording', () => {
  it('counts from the first frame, and blends uneven frames', () => {
    const recording = recordingOf({ timeS: 10 }, { timeS: 10.5 }, { timeS: 12.5, jointRad: 1 });
    const { frameIndex, frame } = momentAt(recording, 1);
    expect(frameIndex).toBe(1);
    expect(frame.robot.pose.xM).toBe(11);
    expect(frame.robot.jointsRad[11]).toBe(0.25);
  });

  it('turns the short way through west', () => {
    const recording = recordingOf({ timeS: 0, yawRad: 3.1 }, { timeS: 1, yawRad: -3.1 });
    expect(momentAt(recording, 0.5).frame.robot.pose.yawRad).toBeCloseTo(Math.PI);
  });

  it('stops at the ends, even of a single frame', () => {
    const recording = recordingOf({ timeS: 1 }, { timeS: 2 });
    expect(momentAt(recording, -Infinity)).toMatchObject({ elapsedS: 0, frameIndex: 0 });
    expect(momentAt(recording, Infinity)).toMatchObject({ elapsedS: 1, frameIndex: 1 });
    expect(momentAt(recordingOf({ timeS: 4 }), 1).frame.robot.pose.xM).toBe(4);
  });
});

describe('playback', () => {
  const recording = recordingOf({ timeS: 0 }, { timeS: 2, decisionIndex: 1 }, { timeS: 4, decisionIndex: 1 });

  it('runs at its speed, stops at the end, and plays again from the start', () => {
    showRecording(recording);
    usePlayback.setState({ speed: 4 });
    playFrom(0);
    advancePlayback(500);
    expect(elapsedS()).toBe(2);
    advancePlayback(1400);
    expect([elapsedS(), usePlayback.getState().isPlaying]).toEqual([4, false]);
    playFrom(2000);
    expect([elapsedS(), usePlayback.getState().isPlaying]).toEqual([0, true]);
  });

  it('does not count the time for which it was paused or hidden', () => {
    showRecording(recording);
    playFrom(0);
    pause();
    advancePlayback(500);
    playFrom(9000);
    advancePlayback(9250);
    expect(elapsedS()).toBe(0.25);
    advancePlayback(60_000);
    expect(elapsedS()).toBe(1.25);
  });

  it('tells React only of a new decision, and then drops the selected candidate', () => {
    showRecording(recording);
    useView.setState({ candidateIndex: 7 });
    const listener = vi.fn();
    const unsubscribe = usePlayback.subscribe(listener);
    seek(1.9);
    expect([listener.mock.calls.length, useView.getState().candidateIndex]).toEqual([0, 7]);
    seek(2);
    expect([usePlayback.getState().decisionIndex, useView.getState().candidateIndex]).toEqual([1, null]);
    unsubscribe();
  });
});

describe('the timeline', () => {
  it('gives a state that lasts one frame its width', () => {
    const recording = recordingOf({ timeS: 5 }, { timeS: 6, mode: 'guarded' }, { timeS: 7 }, { timeS: 8 });
    expect(spansOf(recording, ({ mode }) => mode)).toMatchObject([
      { value: 'walking', fromS: 0, toS: 1 },
      { value: 'guarded', fromS: 1, toS: 2 },
      { value: 'walking', fromS: 2, toS: 3 },
    ]);
  });

  it('averages a long run down to a short line', () => {
    const steps = Array.from({ length: 40_000 }, (_, step) => ({ timeS: step / 50, forwardMps: step % 2 }));
    const samples = speedSamples(recordingOf(...steps));
    expect(samples.length).toBeLessThanOrEqual(801);
    expect(samples[400].actualMps).toBeCloseTo(0.5, 1);
  });
});
