import type { RunFrame } from '#app/mission/run.ts';
import { durationOf, elapsedAt, type Recording } from './recording.ts';

/** Long enough to average out the surge of each step. */
const LEAST_WINDOW_S = 0.25;
const MOST_SAMPLES = 800;

export interface SpeedSample {
  elapsedS: number;
  actualMps: number;
  commandedMps: number;
}

/** Forward speeds, averaged over windows so that a run of any length makes a short, smooth line. */
export function speedSamples(recording: Recording): SpeedSample[] {
  const windowS = Math.max(LEAST_WINDOW_S, durationOf(recording) / MOST_SAMPLES);
  return spansOf(recording, ({ robot }) => Math.floor(robot.timeS / windowS)).map(
    ({ fromS, toS, frames }) => {
      const mean = (read: (frame: RunFrame) => number): number =>
        frames.reduce((sum, frame) => sum + read(frame), 0) / frames.length;
      return {
        elapsedS: (fromS + toS) / 2,
        actualMps: mean(({ robot }) => robot.velocity.forwardMps),
        commandedMps: mean(({ command }) => command.forwardMps),
      };
    },
  );
}

export interface Span<Value> {
  value: Value;
  fromS: number;
  toS: number;
  frames: RunFrame[];
}

/** Cuts a recording wherever a value of its frames changes. Each span lasts until the next begins. */
export function spansOf<Value>(recording: Recording, valueOf: (frame: RunFrame) => Value): Span<Value>[] {
  const spans: Span<Value>[] = [];
  recording.frames.forEach((frame, index) => {
    const [value, atS, last] = [valueOf(frame), elapsedAt(recording, index), spans.at(-1)];
    if (last) last.toS = atS;
    if (last && last.value === value) last.frames.push(frame);
    else spans.push({ value, fromS: atS, toS: atS, frames: [frame] });
  });
  return spans;
}
