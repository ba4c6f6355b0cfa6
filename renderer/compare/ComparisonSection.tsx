import { Button, Loader } from '@mantine/core';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatChance, formatDuration, formatEnergy, formatMetres } from '#app/format.ts';
import type { Plan } from '#app/planner/plan.ts';
import type { Refusal } from '#app/refusal.ts';
import { GravityNote } from '../packs/gravity.tsx';
import { editMission } from '../state/edits.ts';
import { LEVEL_NAMES } from '../text/names.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import {
  closeComparison,
  compare,
  useAlternativeInUse,
  useComparison,
  type Comparison,
} from './comparison.ts';
import { RehearsedRows } from './RehearsedRows.tsx';

const ROWS: [name: string, valueOf: (plan: Plan) => string][] = [
  ['Length', ({ lengthM }) => formatMetres(lengthM)],
  ['Time', ({ timeS }) => formatDuration(timeS)],
  ['Energy', ({ energyJ }) => formatEnergy(energyJ)],
  [
    'Admission',
    ({ admission, unresolvedM }) => LEVEL_NAMES[admission] + (unresolvedM > 0 ? ', unresolved' : ''),
  ],
  ['Arrival', ({ arrivalProbability }) => formatChance(arrivalProbability)],
];

function LineKey({ index, isInUse }: { index: number; isInUse: boolean }): ReactElement {
  return (
    <svg className="alternative" data-index={index} data-in-use={isInUse} width={36} height={6} aria-hidden>
      <path d="M2 3H34" />
    </svg>
  );
}

function Table({ comparison, plans }: { comparison: Comparison; plans: (Plan | Refusal)[] }): ReactElement {
  const { title, alternatives, trial } = comparison;
  const packs = new Set(alternatives.map(({ change }) => change.pack ?? comparison.mission.pack));
  const inUse = useAlternativeInUse(comparison);
  return (
    <>
      <table className="comparison" data-stale={inUse < 0}>
        <thead>
          <tr>
            <td />
            {alternatives.map(({ name }, index) => (
              <th key={index} scope="col" className="clipped" title={name}>
                {name}
                <LineKey index={index} isInUse={index === inUse} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ROWS.map(([name, valueOf]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {plans.map((plan, index) => (
                <td key={index}>{'route' in plan ? valueOf(plan) : '–'}</td>
              ))}
            </tr>
          ))}
          {trial && <RehearsedRows comparison={comparison} trial={trial} />}
          <tr>
            <td />
            {alternatives.map(({ name, change }, index) => (
              <td key={index}>
                <Button
                  variant="default"
                  aria-label={`Use ${name}`}
                  disabled={index === inUse}
                  onClick={() => editMission(() => change)}
                >
                  {index === inUse ? 'In use' : 'Use'}
                </Button>
              </td>
            ))}
          </tr>
        </tbody>
      </table>
      {plans.some((plan) => 'route' in plan && plan.unresolvedM > 0) && (
        <p className="note unresolved">The chances of arriving leave out the rocks of unresolved ground.</p>
      )}
      {[...packs].map((pack) => (
        <GravityNote key={pack} pack={pack} />
      ))}
      {plans.map(
        (plan, index) =>
          'message' in plan && (
            <p key={index} className="note">
              <strong>{alternatives[index].name}:</strong> {plan.message}
            </p>
          ),
      )}
      {inUse < 0 && (
        <Button variant="default" onClick={() => void compare(title, alternatives, trial !== undefined)}>
          Compare the changed mission
        </Button>
      )}
    </>
  );
}

/** A comparison is asked for in the other panel, and this one may be scrolled past it. */
function reveal(element: HTMLElement | null): void {
  element?.closest('section')?.scrollIntoView({ block: 'nearest' });
}

export function ComparisonSection(): ReactElement | null {
  const { comparison } = useComparison();
  if (!comparison) return null;
  const { title, plans } = comparison;
  return (
    <Section
      title={title}
      aside={<IconButton label="Close the comparison" icon={X} onClick={closeComparison} />}
    >
      {plans ? (
        <Table comparison={comparison} plans={plans} />
      ) : (
        <div className="waiting" role="status" ref={reveal}>
          <Loader size={13} /> Planning each…
        </div>
      )}
    </Section>
  );
}
