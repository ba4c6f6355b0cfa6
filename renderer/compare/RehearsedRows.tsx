import { Loader } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatDuration, formatEnergy } from '#app/format.ts';
import { runStatistics, type RunStatistics } from '#app/mission/runStatistics.ts';
import type { Comparison, Trial } from './comparison.ts';

const ROWS: [name: string, valueOf: (statistics: RunStatistics) => string][] = [
  ['Arrived', ({ arrived, episodes }) => `${arrived} of ${episodes}`],
  ['Time', ({ timeS }) => (timeS ? formatDuration(timeS.mean) : '–')],
  ['Energy', ({ energyJ }) => (energyJ ? formatEnergy(energyJ.mean) : '–')],
  ['Contact', ({ arrived, nonFootContacts }) => (arrived > 0 ? String(nonFootContacts) : '–')],
];

/** What became of each alternative in physics, under the same survey errors. */
export function RehearsedRows({ comparison, trial }: { comparison: Comparison; trial: Trial }): ReactElement {
  const { alternatives } = comparison;
  const all = trial.runs.map(runStatistics);
  return (
    <>
      <tr>
        <th scope="rowgroup" colSpan={alternatives.length + 1}>
          Rehearsed with {trial.controller}, on average
        </th>
      </tr>
      {ROWS.map(([name, valueOf], row) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          {alternatives.map((_, index) => {
            const statistics = all.at(index);
            if (statistics) return <td key={index}>{statistics.episodes > 0 ? valueOf(statistics) : '–'}</td>;
            return (
              <td key={index}>{row === 0 && <Loader size={11} role="status" aria-label="Rehearsing" />}</td>
            );
          })}
        </tr>
      ))}
    </>
  );
}
