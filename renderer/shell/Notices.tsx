import { Button } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { RefusalError, type DemOption } from '#app/refusal.ts';
import { startPlanner, useConnection } from '../connection/connection.ts';
import { openMission } from '../state/fileActions.ts';
import { dismissFailure, usePrompts, type Failure } from '../state/prompts.ts';
import { useResults } from '../state/results.ts';
import { parseTypedNumber } from '../text/parseTyped.ts';
import { Notice } from '../widgets/Notice.tsx';
import { TypedField } from '../widgets/TypedField.tsx';

const DEM_OPTION_NAMES: Record<DemOption, string> = { cellSizeM: 'Cell size', zScale: 'Height of one unit' };
/** The DEM reader's refusals are worded for the command line too. */
const COMMAND_LINE_OPTION = / with --(cell-size|z-scale)/g;

/** A DEM that leaves figures open is tried again as soon as the operator has given them all. */
function FileFailure({ title, refusal: { message, needs = [] }, attempt }: Failure): ReactElement {
  const [given, setGiven] = useState<Partial<Record<DemOption, number>>>({});

  function give(option: DemOption, typed: string): void {
    const value = parseTypedNumber(typed, 'm');
    if (value <= 0) throw new RefusalError('invalid-input', 'Type a value above 0 m.');
    const all = { ...given, [option]: value };
    setGiven(all);
    if (attempt?.mission.terrain.kind !== 'file' || !needs.every((need) => need in all)) return;
    const terrain = { ...attempt.mission.terrain, ...all };
    void openMission({ ...attempt, mission: { ...attempt.mission, terrain } });
  }

  return (
    <Notice
      title={title}
      message={
        needs.length > 0 ? `${message.replace(COMMAND_LINE_OPTION, ' below')} Then press Enter.` : message
      }
    >
      {needs.map((option) => (
        <TypedField
          key={option}
          label={DEM_OPTION_NAMES[option]}
          placeholder={DEM_OPTION_NAMES[option]}
          unit="m"
          text={String(given[option] ?? '')}
          onCommit={(typed) => give(option, typed)}
        />
      ))}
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
