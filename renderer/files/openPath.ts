import { create } from 'zustand';
import { askHost, askPlanner, listeners, plannerRunning } from '../connection/connection.ts';
import { findOrphans } from '../state/autosave.ts';
import { hasMission } from '../state/document.ts';
import { chooseFile, openSample } from '../state/fileActions.ts';
import { prompt, valueOrReport } from '../state/prompts.ts';
import { useCatalogue } from '../state/results.ts';
import { fileName } from '../text/paths.ts';
import { kindsOf, type FileKind } from './fileKinds.ts';

async function chooseKind(path: string): Promise<FileKind | undefined> {
  const all = kindsOf(path);
  const standalone = all.filter(({ needsMission }) => !needsMission);
  const kinds = hasMission() || standalone.length === 0 ? all : standalone;
  if (kinds.length === 1) return kinds[0];
  const reply = await prompt('choice', {
    title: 'What does this file hold?',
    text: `A file such as ${fileName(path)} can be read in more than one way.`,
    options: kinds.map(({ name }) => name),
  });
  return kinds.find(({ name }) => name === reply);
}

/** Until then, an empty window is one that is still loading. */
export const useLaunch = create<{ isOver: boolean }>(() => ({ isOver: false }));

export async function openFirstSample(): Promise<void> {
  const sample = useCatalogue.getState().samples.at(0);
  if (sample) await openSample(sample.id);
}

/** The one door for a file that is chosen, dropped, recent or named at launch. */
export async function openPath(path: string): Promise<void> {
  const kind = await chooseKind(path);
  if (!kind) return;
  if (kind.needsMission && !hasMission()) await openFirstSample();
  if (!kind.needsMission || hasMission()) await kind.open(path);
}

export async function chooseAndOpen(): Promise<void> {
  const path = await chooseFile('mission');
  if (path !== null) await openPath(path);
}

/** Opens the file from the command line, or else the first sample. */
export async function openAtLaunch(): Promise<void> {
  await plannerRunning();
  void findOrphans();
  const catalogue = valueOrReport(await askPlanner('catalogue'), 'Footfall cannot start');
  if (!catalogue) return;
  useCatalogue.setState(catalogue);
  listeners.openRequested = (later) => void openPath(later);
  const path = valueOrReport(await askHost('launchPath'), 'Footfall cannot start');
  await (path ? openPath(path) : openFirstSample());
  useLaunch.setState({ isOver: true });
}
