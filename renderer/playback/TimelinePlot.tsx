import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import { useMemo, type KeyboardEvent, type PointerEvent, type ReactElement } from 'react';
import { formatDuration } from '#app/format.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { Axis, paddedExtent, type Size } from '../charts/Chart.tsx';
import { pause, playhead, seek } from './playback.ts';
import { durationOf, type Recording } from './recording.ts';
import { speedSamples, spansOf, type SpeedSample } from './timelineMarks.ts';
import { useMoment } from './useMoment.ts';

const MARGIN = { left: 56, right: 14, top: 6, bottom: 18 };
const LEAST_SPEED_SPAN_MPS = 0.5;
const DECISION_TICK_PX = 6;
const KEY_STEPS_S: Record<string, number | undefined> = {
  ArrowLeft: -0.1,
  ArrowRight: 0.1,
  PageDown: -5,
  PageUp: 5,
  Home: -Infinity,
  End: Infinity,
};
/** What the executive does besides walking, which the plot shades. */
const INTERVENTIONS = ['guarded', 'recovering'] as const;

/** Rays decide at every step, so a series of them under one rule gets one tick. */
function markOf({ decisions }: Recording, decisionIndex: number): number | string {
  const decision = decisionIndex < 0 ? undefined : decisions.at(decisionIndex);
  return decision?.fan ? decision.rule : decisionIndex;
}

function stepByKey(event: KeyboardEvent): void {
  const stepS = KEY_STEPS_S[event.key];
  if (stepS === undefined) return;
  event.preventDefault();
  pause();
  seek((playhead.getState().moment?.elapsedS ?? 0) + stepS);
}

export function TimelineKey({ recording }: { recording: Recording }): ReactElement {
  const shown = useMemo(
    () => INTERVENTIONS.filter((mode) => recording.frames.some((frame) => frame.mode === mode)),
    [recording],
  );
  return (
    <span className="caption">
      <span className="line-key" /> speed <span className="line-key command" /> commanded
      <span className="tick-key" /> decision
      {shown.map((mode) => (
        <span key={mode} className="caption">
          <span className="span-key" data-mode={mode} /> {mode}
        </span>
      ))}
    </span>
  );
}

/** Speed against time. The whole plot is the scrubber. */
export function TimelinePlot({ recording, width, height }: Size & { recording: Recording }): ReactElement {
  const durationS = durationOf(recording);
  const samples = speedSamples(recording);
  const speeds = samples.flatMap(({ actualMps, commandedMps }) => [actualMps, commandedMps]);
  const floor = height - MARGIN.bottom;
  const x = scaleLinear([0, durationS], [MARGIN.left, width - MARGIN.right]);
  const y = scaleLinear(paddedExtent([0, ...speeds], LEAST_SPEED_SPAN_MPS), [floor, MARGIN.top]);
  const pathOf = (speed: 'actualMps' | 'commandedMps'): string =>
    line<SpeedSample>(
      ({ elapsedS }) => x(elapsedS),
      (sample) => y(sample[speed]),
    ).digits(1)(samples) ?? '';

  const cursor = useMoment<HTMLDivElement>((element, { elapsedS }) => {
    element.style.translate = `${x(elapsedS)}px`;
  });
  const slider = useMoment<SVGSVGElement>((element, { elapsedS }) => {
    element.ariaValueNow = elapsedS.toFixed(1);
    element.ariaValueText = formatDuration(elapsedS);
  });

  function scrub({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    pause();
    seek(x.invert(clientX - currentTarget.getBoundingClientRect().left));
  }

  return (
    <>
      <svg
        ref={slider}
        className="speeds"
        role="slider"
        tabIndex={0}
        aria-label="Time in the run"
        aria-valuemin={0}
        aria-valuemax={Number(durationS.toFixed(1))}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        }}
        onPointerMove={scrub}
        onKeyDown={stepByKey}
      >
        {spansOf(recording, ({ mode }) => mode)
          .filter(({ value }) => INTERVENTIONS.some((mode) => mode === value))
          .map(({ value, fromS, toS }) => (
            <rect
              key={fromS}
              data-mode={value}
              x={x(fromS)}
              width={x(toS) - x(fromS)}
              y={MARGIN.top}
              height={floor - MARGIN.top}
            />
          ))}
        <Axis side="left" scale={y} across={x} unit="m/s" />
        <Axis side="bottom" scale={x} across={y} unit="s" />
        <path
          className="decision-ticks"
          d={spansOf(recording, ({ decisionIndex }) => markOf(recording, decisionIndex))
            .filter(({ value }) => value !== -1)
            .map(({ fromS }) => `M${x(fromS)} ${floor}v${-DECISION_TICK_PX}`)
            .join('')}
        />
        {recording.events?.map(({ timeS, severity, message }, index) => (
          <circle
            key={index}
            data-severity={severity}
            cx={x(clamp(timeS - recording.frames[0].robot.timeS, 0, durationS))}
            cy={MARGIN.top}
            r={3.5}
          >
            <title>{message}</title>
          </circle>
        ))}
        <path className="commanded" d={pathOf('commandedMps')} />
        <path className="actual" d={pathOf('actualMps')} />
      </svg>
      <div ref={cursor} className="playhead" style={{ top: MARGIN.top, bottom: MARGIN.bottom }} />
    </>
  );
}
