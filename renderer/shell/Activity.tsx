import { Loader } from '@mantine/core';
import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { useConnection } from '../connection/connection.ts';
import { useActivity, useCatalogue, useResults } from '../state/results.ts';

const CONNECTION_WORDS = {
  starting: 'Starting the planner',
  restarting: 'The planner stopped; starting it again',
  disconnected: 'Reconnecting',
};

/** What is being waited for, or that nothing is. */
export function Activity(): ReactElement {
  const { opening, isPlanning, stage } = useActivity();
  const isPlanned = useResults(({ plan }) => plan?.value !== undefined && !plan.isStale);
  const work = opening === null ? isPlanning && (stage ?? 'Planning') : (stage ?? `Opening ${opening}`);
  // The planner's process runs a while before it can give its first answer, which is the catalogue.
  const isLoading = useCatalogue(({ samples }) => samples.length === 0);
  const status = useConnection((connection) =>
    connection.status === 'running' && isLoading ? 'starting' : connection.status,
  );
  const waitingFor = status === 'running' ? work : status !== 'failed' && CONNECTION_WORDS[status];
  return (
    <div className="activity" role="status" aria-label="Planner" aria-busy={waitingFor !== false}>
      {waitingFor && (
        <>
          <Loader size={13} /> {waitingFor}…
        </>
      )}
      {!waitingFor && isPlanned && (
        <>
          <Check size={14} /> Plan is current
        </>
      )}
    </div>
  );
}
