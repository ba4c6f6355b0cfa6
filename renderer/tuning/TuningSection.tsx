import { SegmentedControl } from '@mantine/core';
import { scaleSqrt, scaleSymlog } from 'd3-scale';
import { RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import { DEFAULT_TUNING, MAX_LAMBDA, type Tuning } from '#app/mission/mission.ts';
import { GROUND_STYLES } from '#app/planner/groundStyles.ts';
import { ADMISSION_LEVELS, type RiskClass } from '#app/planner/risk.ts';
import { useDocument } from '../state/document.ts';
import { tune } from '../state/edits.ts';
import { LEVEL_NAMES } from '../text/names.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { Swatch } from '../widgets/Swatch.tsx';
import { fromPercent, PERCENT_TRAVEL, toPercent } from './percent.ts';
import { TuningSlider } from './TuningSlider.tsx';

/** Logarithmic above about 0.1, and linear below, so that it reaches 0. */
const LAMBDA_TRAVEL = scaleSymlog([0, 1000], [0, 1]).constant(0.1);
const SURCHARGE_TRAVEL = scaleSqrt([0, 60], [0, 1]);
const MOST_SURCHARGE_S = 600;

const THRESHOLDS: {
  name: 'contact' | 'highFailure' | 'prohibitedFailure';
  label: string;
  help: string;
  riskClass: RiskClass;
}[] = [
  {
    name: 'contact',
    riskClass: 'contact',
    label: 'Contact above',
    help: 'The chance that anything but a foot touches the ground',
  },
  {
    name: 'highFailure',
    riskClass: 'high',
    label: 'High risk above',
    help: 'The chance of failure; at most the prohibited threshold',
  },
  {
    name: 'prohibitedFailure',
    riskClass: 'prohibited',
    label: 'Prohibited above',
    help: 'The chance of failure past which no route may go',
  },
];
const BASES: { value: Tuning['base']; label: string }[] = [
  { value: 'time', label: 'Time' },
  { value: 'length', label: 'Length' },
];
const LEVELS = ADMISSION_LEVELS.map((value) => ({ value, label: LEVEL_NAMES[value] }));

export function TuningSection(): ReactElement {
  const tuning = useDocument(({ mission }) => mission.tuning);
  return (
    <Section
      title="Tuning"
      aside={<IconButton label="Reset the tuning" icon={RotateCcw} onClick={() => tune(DEFAULT_TUNING)} />}
    >
      <TuningSlider
        label="Energy weight λ"
        help="0 minds only the base cost; more gives up base cost to save energy"
        value={tuning.lambda}
        travel={LAMBDA_TRAVEL}
        most={MAX_LAMBDA}
        onChange={(lambda) => tune({ lambda })}
      />
      {THRESHOLDS.map(({ name, riskClass, ...words }) => (
        <TuningSlider
          key={name}
          {...words}
          swatch={<Swatch look={GROUND_STYLES[riskClass]} />}
          unit="%"
          value={toPercent(tuning[name])}
          travel={PERCENT_TRAVEL}
          most={name === 'highFailure' ? toPercent(tuning.prohibitedFailure) : 100}
          onChange={(percent) => tune({ [name]: fromPercent(percent) })}
        />
      ))}
      <TuningSlider
        label="Contact surcharge"
        help="Added to a local goal whose leg or onward route has contact risk"
        unit="s"
        value={tuning.surchargeS}
        travel={SURCHARGE_TRAVEL}
        most={MOST_SURCHARGE_S}
        onChange={(surchargeS) => tune({ surchargeS })}
      />
      <div className="choice-row">
        Base cost
        <SegmentedControl
          aria-label="Base cost"
          data={BASES}
          value={tuning.base}
          onChange={(base) => tune({ base })}
        />
      </div>
      <div className="choice-row">
        Admit up to
        <SegmentedControl
          aria-label="Highest admission level"
          data={LEVELS}
          value={tuning.maxAdmission}
          onChange={(maxAdmission) => tune({ maxAdmission })}
        />
      </div>
    </Section>
  );
}
