import { Slider } from '@mantine/core';
import type { ScaleContinuousNumeric } from 'd3-scale';
import type { ReactElement, ReactNode } from 'react';
import { significant } from '#app/format.ts';
import { parseTypedAmount } from '../text/parseTyped.ts';
import { TypedField } from '../widgets/TypedField.tsx';

const SLIDER_STEP = 0.01;
const DRAGGED_DIGITS = 2;
const SHOWN_DIGITS = 4;

interface TuningSliderProps {
  label: string;
  /** What the setting does, in a line. */
  help: string;
  swatch?: ReactNode;
  unit?: string;
  value: number;
  /** From values to the slider's travel, 0 to 1. */
  travel: ScaleContinuousNumeric<number, number>;
  /** The most that may be typed, which can lie past the slider's end. */
  most: number;
  onChange: (value: number) => void;
}

export function TuningSlider({
  label,
  help,
  swatch,
  unit = '',
  value,
  travel,
  most,
  onChange,
}: TuningSliderProps): ReactElement {
  return (
    <div className="tuning-slider">
      <span title={help}>
        {swatch}
        {label}
      </span>
      <TypedField
        label={`${label} value`}
        unit={unit}
        text={significant(value, SHOWN_DIGITS)}
        onCommit={(typed) => onChange(parseTypedAmount(typed, unit, most))}
      />
      <Slider
        thumbLabel={label}
        thumbValueText={`${significant(value, SHOWN_DIGITS)} ${unit}`}
        size="xs"
        thumbSize={13}
        label={null}
        max={1}
        step={SLIDER_STEP}
        value={Math.min(travel(value), 1)}
        onChange={(share) => onChange(roundedAway(travel.invert(share), value))}
      />
    </div>
  );
}

/** A round figure, with one more digit where rounding would undo an arrow key's step. */
function roundedAway(next: number, current: number): number {
  const rounded = Number(next.toPrecision(DRAGGED_DIGITS));
  return rounded === current ? Number(next.toPrecision(DRAGGED_DIGITS + 1)) : rounded;
}
