import { create } from 'zustand';
import type { Draft } from '#app/host/calls.ts';
import { askHost } from '../connection/connection.ts';
import { isUnsaved, useDocumentStore, type MissionDocument } from './document.ts';

/** The first edit is kept at once, and those of a drag at this interval. */
const LEAST_GAP_MS = 300;
const DRAFT_ID = crypto.randomUUID();

/** `orphans` are what earlier windows left unsaved, and `fault` is why this window's draft could not be kept. */
export const useAutosave = create<{ orphans: Draft[]; fault: string | null }>(() => ({
  orphans: [],
  fault: null,
}));

let writing: Promise<unknown> = Promise.resolve();
let isQueued = false;
let isClosing = false;

function draftOf(document: MissionDocument | null): MissionDocument | null {
  return isUnsaved(document) && !isClosing ? document : null;
}

async function write(): Promise<boolean> {
  isQueued = false;
  const draft = draftOf(useDocumentStore.getState().document);
  const answer = await askHost('keepDraft', DRAFT_ID, draft && { mission: draft.mission, path: draft.path });
  useAutosave.setState({ fault: draft && answer.status === 'refused' ? answer.message : null });
  return answer.status === 'ok';
}

/** Brings the draft up to date, after any write that is under way, and says whether that worked. */
export function keepDraft(): Promise<boolean> {
  isQueued = true;
  const written = writing.then(write);
  writing = written.then(() => new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS)));
  return written;
}

/** For a window whose mission has been saved or given up. */
export async function endAutosave(): Promise<void> {
  isClosing = true;
  await keepDraft();
}

/** It is offered again at the next launch. */
export function putOffOrphan({ id }: Draft): void {
  useAutosave.setState(({ orphans }) => ({ orphans: orphans.filter((orphan) => orphan.id !== id) }));
}

export async function discardOrphan(draft: Draft): Promise<void> {
  putOffOrphan(draft);
  await askHost('keepDraft', draft.id, null);
}

export async function findOrphans(): Promise<void> {
  const answer = await askHost('findDrafts');
  if (answer.status === 'ok') useAutosave.setState({ orphans: answer.value });
}

/** Keeps a copy of the mission for as long as it is unsaved. */
export function followAutosave(): void {
  useDocumentStore.subscribe(({ document }, before) => {
    if (!isQueued && draftOf(document) !== draftOf(before.document)) void keepDraft();
  });
}
