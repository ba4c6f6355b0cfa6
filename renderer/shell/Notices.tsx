import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { RefusalError } from '#app/refusal.ts';
import { startPlanner, useConnection } from '../connection/connection.ts';
import { openMission } from '../state/fileActions.ts';
import { dismissFailure, usePrompts, type Failure } from '../state/prompts.ts';
import { useResults } from '../state/results.ts';
import { parseTypedNumber } from '../text/parseTyped.ts';
import { Notice } from '../widgets/Notice.tsx';
import { TypedField } from '../widgets/TypedField.tsx';

/** How the DEM reader's refusals, which the command line shares, ask for a cell size. */
const CELL_SIZE_OPTION = ' with --cell-size';

function FileFailure({ title, refusal, attempt }: Failure): ReactElement {
  function retry(typed: string): void {
    const cellSizeM = parseTypedNumber(typed, 'm');
    if (cellSizeM <= 0) throw new RefusalError('invalid-input', 'A cell must be larger than 0 m.');
    if (attempt?.mission.terrain.kind !== 'file') return;
    void openMission({
      ...attempt,
      mission: { ...attempt.mission, terrain: { ...attempt.mission.terrain, cellSizeM } },
    });
  }

  return (
    <Notice title={title} message={refusal.message.replace(CELL_SIZE_OPTION, ' here, and press Enter')}>
      {refusal.message.includes(CELL_SIZE_OPTION) && (
        <TypedField label="Cell size" placeholder="Cell size" unit="m" text="" onCommit={retry} />
      )}
      <Button variant="default" onClick={dismissFailure}>
        Dismiss
      </Button>
    </Notice>
  );
}

/** Faults of files and of the planner itself. A refused plan has its own notice. */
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
      {failure && <FileFailure {...failure} />}
    </>
  );
}
