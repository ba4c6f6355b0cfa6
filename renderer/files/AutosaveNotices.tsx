import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Draft } from '#app/host/calls.ts';
import { discardOrphan, keepDraft, putOffOrphan, useAutosave } from '../state/autosave.ts';
import { openMission } from '../state/fileActions.ts';
import { confirm } from '../state/prompts.ts';
import { Notice } from '../widgets/Notice.tsx';

/** The old copy goes only once this window has made its own. */
async function recover(draft: Draft): Promise<void> {
  if (!(await openMission(draft))) return;
  putOffOrphan(draft);
  if (await keepDraft()) await discardOrphan(draft);
}

async function discard(draft: Draft): Promise<void> {
  const text = `The changes to “${draft.mission.name}” cannot be brought back.`;
  if (await confirm('Discard the unsaved work?', text, 'Discard changes')) await discardOrphan(draft);
}

export function AutosaveNotices(): ReactElement {
  const { orphans, fault } = useAutosave();
  const draft = orphans.at(0);
  const when = (time: string): string =>
    new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <>
      {draft && (
        <Notice
          title="Unsaved work was found"
          message={`Footfall ended before “${draft.mission.name}” was saved. Its last edit was on ${when(draft.keptAt)}.`}
        >
          <Button onClick={() => void recover(draft)}>Recover</Button>
          <Button variant="default" onClick={() => void discard(draft)}>
            Discard…
          </Button>
          <Button variant="default" onClick={() => putOffOrphan(draft)}>
            Later
          </Button>
        </Notice>
      )}
      {fault !== null && (
        <Notice
          title="Autosave is failing"
          message={`${fault} Until you save, a crash would lose your changes.`}
        />
      )}
    </>
  );
}
