import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { useResults } from '../state/results.ts';
import { Notice } from '../widgets/Notice.tsx';
import { useIsStale, useRehearsals, watchRun } from './rehearsal.ts';

export function StaleNotice(): ReactElement | null {
  const { watched, awaited } = useRehearsals();
  const isStale = useIsStale(watched?.setup);
  const hasRoute = useResults(({ plan }) => plan?.value !== undefined);
  if (!isStale || awaited || !hasRoute) return null;
  return (
    <Notice title="This run is out of date" message="The mission or the controller has changed since.">
      <Button onClick={() => void watchRun()}>Rehearse again</Button>
    </Notice>
  );
}
