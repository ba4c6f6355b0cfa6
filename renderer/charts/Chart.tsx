import { useElementSize } from '@mantine/hooks';
import type { ScaleLinear } from 'd3-scale';
import type { ReactElement, ReactNode } from 'react';

export type Scale = ScaleLinear<number, number>;

export interface Size {
  width: number;
  height: number;
}

/** Fills the room that it is given, and tells its content how much that is. */
export function Chart({
  isStale,
  draw,
}: {
  isStale: boolean;
  draw: (size: Size) => ReactNode;
}): ReactElement {
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  return (
    <div ref={ref} className="chart" data-stale={isStale}>
      {width > 0 && draw({ width, height })}
    </div>
  );
}

interface AxisProps {
  side: 'left' | 'right' | 'bottom';
  scale: Scale;
  /** The other axis, whose extent this one's labels and grid lines follow. */
  across: Scale;
  unit: string;
  className?: string;
}

const PIXELS_PER_TICK = { left: 32, right: 32, bottom: 85 };
const LABEL_GAP_PX = 5;

export function Axis({ side, scale, across, unit, className = '' }: AxisProps): ReactElement {
  const [from, to] = scale.range();
  const [near, far] = across.range();
  const count = Math.max(2, Math.abs(to - from) / PIXELS_PER_TICK[side]);
  const format = scale.tickFormat(count, 'f');
  return (
    <g className={`axis ${className}`} data-side={side}>
      {scale.ticks(count).map((tick) => {
        const at = scale(tick);
        const label = {
          left: { x: near - LABEL_GAP_PX, y: at },
          right: { x: far + LABEL_GAP_PX, y: at },
          bottom: { x: at, y: near + LABEL_GAP_PX },
        }[side];
        return (
          <g key={tick}>
            {side === 'left' && <line x1={near} x2={far} y1={at} y2={at} />}
            <text {...label}>
              {format(tick)} {unit}
            </text>
          </g>
        );
      })}
    </g>
  );
}

/** The range of some values with a margin, and at least `leastSpan` wide so that one value has a range too. */
export function paddedExtent(values: number[], leastSpan: number): [number, number] {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const half = 0.58 * Math.max(most - least, leastSpan);
  return [(least + most) / 2 - half, (least + most) / 2 + half];
}

/** No plot is wider than this, in pixels. */
const MOST_COLUMNS = 1000;

/** The indices that draw a long series just as all of it would: the ends, and the extremes of each column of pixels. */
export function outline(values: number[]): number[] {
  const stride = Math.ceil(values.length / MOST_COLUMNS);
  const kept = new Set([0]);
  for (let first = 0; first < values.length; first += stride) {
    let [least, most] = [first, first];
    for (let index = first + 1; index < Math.min(first + stride, values.length); index++) {
      if (values[index] < values[least]) least = index;
      if (values[index] > values[most]) most = index;
    }
    kept.add(Math.min(least, most)).add(Math.max(least, most));
  }
  return [...kept.add(values.length - 1)];
}
