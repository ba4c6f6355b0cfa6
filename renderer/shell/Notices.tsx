import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { startPlanner, useConnection } from '../connection/connection.ts';
import { AutosaveNotices } from '../files/AutosaveNotices.tsx';
import { DrapeInstead } from '../import/OrthophotoRow.tsx';
import { dismissFailure, usePrompts } from '../state/prompts.ts';
import { useResults } from '../state/results.ts';
import { Notice } from '../widgets/Notice.tsx';

/** Faults of files and of the planner itself. A refused plan has its own notice, and a DEM's open figures a dialog. */
export function Notices(): ReactElement {
  const status = useConnection((connection) => connection.status);
  const failure = usePrompts((prompts) => prompts.failure);
  const groundRefusal = useResults(({ risk, plan }) =>
    plan?.refusal || risk?.isStale ? undefined : risk?.refusal,
  );
  return (
    <>
      {status === 'failed' && (
        <Notice
          title="The planner keeps stopping"
          message="It may be short of memory. Your mission is intact, and can be saved."
        >
          <Button onClick={startPlanner}>Start it again</Button>
        </Notice>
      )}
      {status === 'disconnected' && (
        <Notice
          title="The server cannot be reached"
          message="Your mission stays in this tab, which reconnects as soon as the same server is back in reach."
        />
      )}
      {groundRefusal && <Notice title="The ground cannot be assessed" message={groundRefusal.message} />}
      <AutosaveNotices />
      {failure && !(failure.refusal.needs && failure.attempt) && (
        <Notice title={failure.title} message={failure.refusal.message}>
          <DrapeInstead {...failure} />
          <Button variant="default" onClick={dismissFailure}>
            Dismiss
          </Button>
        </Notice>
      )}
    </>
  );
}
