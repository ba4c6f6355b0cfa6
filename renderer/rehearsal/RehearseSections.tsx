import { Button, Loader, Progress } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { MAX_REHEARSALS } from '#app/mission/run.ts';
import { UNRESOLVED_STYLE } from '#app/planner/groundStyles.ts';
import { RefusalError } from '#app/refusal.ts';
import { GravityNote } from '../packs/gravity.tsx';
import { useResults } from '../state/results.ts';
import { parseTypedNumber } from '../text/parseTyped.ts';
import { Section } from '../widgets/Section.tsx';
import { Swatch } from '../widgets/Swatch.tsx';
import { TypedField } from '../widgets/TypedField.tsx';
import { BatchReport } from './BatchReport.tsx';
import { cancelRehearsals, runBatch, useIsStale, useRehearsals, watchRun, type Setup } from './rehearsal.ts';

const LEAST_RUNS = 2;

function setCount(typed: string): void {
  const count = parseTypedNumber(typed, 'runs');
  if (!Number.isInteger(count) || count < LEAST_RUNS || count > MAX_REHEARSALS)
    throw new RefusalError('invalid-input', `Type a whole number from ${LEAST_RUNS} to ${MAX_REHEARSALS}.`);
  useRehearsals.setState({ count });
}

function useHasRoute(): boolean {
  return useResults(({ plan }) => plan?.value !== undefined);
}

function StaleTag({ setup }: { setup: Setup | undefined }): ReactElement | null {
  return useIsStale(setup) ? <span className="tag warning">Out of date</span> : null;
}

function Waiting({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="waiting" role="status">
      <Loader size={13} />
      {children}
      <Button variant="default" onClick={cancelRehearsals}>
        Cancel
      </Button>
    </div>
  );
}

export function OneRunSection(): ReactElement {
  const { awaited, watched } = useRehearsals();
  const isUnresolved = useResults(({ plan }) => (plan?.value?.unresolvedM ?? 0) > 0);
  const hasRoute = useHasRoute();
  return (
    <Section title="One run" aside={<StaleTag setup={watched?.setup} />}>
      {awaited ? (
        <Waiting>Simulating…</Waiting>
      ) : (
        <Button disabled={!hasRoute} onClick={() => void watchRun()}>
          Rehearse once
        </Button>
      )}
      <p className="note">
        {hasRoute
          ? 'In physics, on the DEM exactly as it is.'
          : 'A rehearsal needs a route. Make one in Plan.'}
      </p>
      <GravityNote />
      {isUnresolved && (
        <p className="note unresolved">
          <Swatch look={UNRESOLVED_STYLE} /> The route crosses unresolved ground. No rehearsal meets its real
          rocks, which this DEM cannot show.
        </p>
      )}
    </Section>
  );
}

export function ManyRunsSection(): ReactElement {
  const { batch, count } = useRehearsals();
  const hasRoute = useHasRoute();
  return (
    <Section title="Many runs" aside={<StaleTag setup={batch?.setup} />}>
      {batch?.isRunning ? (
        <>
          <Waiting>
            {batch.runs.length} of {batch.count} runs
          </Waiting>
          <Progress aria-label="Runs ended" size="xs" value={(100 * batch.runs.length) / batch.count} />
        </>
      ) : (
        <div className="batch-row">
          <TypedField label="Number of runs" text={String(count)} onCommit={setCount} />
          <Button variant="default" disabled={!hasRoute} onClick={() => void runBatch()}>
            Rehearse {count} times
          </Button>
        </div>
      )}
      {batch && <GravityNote pack={batch.setup.mission.pack} isBrief />}
      {batch && batch.runs.length > 0 ? (
        <BatchReport batch={batch} />
      ) : (
        <p className="note">
          Each run adds what a survey gets wrong: roughness finer than its cells, errors in height, and a
          small shift of the whole map.
        </p>
      )}
    </Section>
  );
}
