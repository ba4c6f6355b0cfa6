import { MISSION_EXTENSION, type OpenedFile } from '#app/host/calls.ts';
import { askHost, askPlanner, IS_DESKTOP, listeners, plannerRunning } from '../connection/connection.ts';
import { fileName, folderOf, toFileName } from '../text/paths.ts';
import { getDocument, isUnsaved, updateDocument, useDocumentStore } from './document.ts';
import { chooseMode } from './mode.ts';
import { dismissFailure, prompt, valueOrReport } from './prompts.ts';
import { useActivity, useCatalogue, useResults } from './results.ts';
import { chooseTool } from './tool.ts';
import { NO_HOVER, NO_SELECTION, useHover, useView } from './view.ts';

/** The folder of the open mission, or else of its DEM. */
function workingFolder(): string {
  const { document } = useDocumentStore.getState();
  const source = document?.mission.terrain;
  return folderOf(document?.path ?? (source?.kind === 'file' ? source.path : ''));
}

async function choosePath(purpose: 'open' | 'save', name = ''): Promise<string | null> {
  const folder = workingFolder();
  const title = purpose === 'open' ? 'Open a DEM or a mission' : 'Save the mission';
  if (!IS_DESKTOP) return prompt('file', { purpose, title, folder, name });
  const asked = purpose === 'open' ? askHost('showOpenDialog') : askHost('showSaveDialog', folder + name);
  return valueOrReport(await asked, 'Cannot show the file dialog') ?? null;
}

export async function chooseFolder(title: string): Promise<string | null> {
  if (!IS_DESKTOP) return prompt('file', { purpose: 'folder', title, folder: workingFolder(), name: '' });
  return valueOrReport(await askHost('showFolderDialog', title), 'Cannot show the file dialog') ?? null;
}

async function saveTo(path: string, mode: 'replace' | 'keep-existing'): Promise<boolean> {
  const { mission, terrain } = getDocument();
  const outcome = valueOrReport(
    await askHost('saveMission', path, mission, mode),
    'The mission was not saved',
  );
  if (outcome === 'exists') {
    const text = `${fileName(path)} already exists.`;
    const reply = await prompt('choice', { title: 'Replace the file?', text, options: ['Replace'] });
    return reply === 'Replace' && saveTo(path, 'replace');
  }
  if (outcome !== 'saved') return false;
  dismissFailure();
  if (getDocument().terrain === terrain) updateDocument({ path, saved: mission });
  return true;
}

export async function saveAs(): Promise<boolean> {
  const { mission, path: current } = getDocument();
  const chosen = await choosePath(
    'save',
    current ? fileName(current) : toFileName(mission.name) + MISSION_EXTENSION,
  );
  if (chosen === null) return false;
  const isComplete = chosen === current || chosen.toLowerCase().endsWith(MISSION_EXTENSION);
  // A native dialog has already asked about replacing, but only under the name that it was given.
  const mode = IS_DESKTOP && isComplete ? 'replace' : 'keep-existing';
  return saveTo(isComplete ? chosen : chosen + MISSION_EXTENSION, mode);
}

export function save(): Promise<boolean> {
  const { path } = getDocument();
  return path === null ? saveAs() : saveTo(path, 'replace');
}

async function mayLeaveMission(): Promise<boolean> {
  const { document } = useDocumentStore.getState();
  if (!document || !isUnsaved(document)) return true;
  const reply = await prompt('choice', {
    title: 'Save this mission first?',
    text: `“${document.mission.name}” has changes that are not saved.`,
    options: ['Discard changes', 'Save'],
  });
  return reply === 'Save' ? save() : reply !== null;
}

/** The mission on screen stays until the new one's terrain has loaded, and the operator has let it go. */
export async function openMission(opened: OpenedFile): Promise<void> {
  const { mission, path } = opened;
  dismissFailure();
  useActivity.setState({ opening: mission.name, stage: null });
  const answer = await askPlanner('terrain', mission.terrain);
  if (answer.status === 'superseded') return;
  useActivity.setState({ opening: null });
  const terrain = valueOrReport(answer, `Cannot open ${mission.name}`, opened);
  if (!terrain || !(await mayLeaveMission())) return;

  chooseMode('plan');
  useResults.setState({}, true);
  useDocumentStore.setState({ document: { mission, terrain, path, saved: mission } });
  useView.setState(NO_SELECTION);
  useHover.setState(NO_HOVER);
  chooseTool('inspect');
}

async function openPath(path: string): Promise<void> {
  const opened = valueOrReport(await askHost('openFile', path), `Cannot open ${fileName(path)}`);
  if (opened) await openMission(opened);
}

export async function chooseAndOpen(): Promise<void> {
  const path = await choosePath('open');
  if (path !== null) await openPath(path);
}

export async function openSample(id: string): Promise<void> {
  const mission = valueOrReport(await askPlanner('sampleMission', id), 'Cannot open the sample');
  if (mission) await openMission({ mission, path: null });
}

/** Opens the file from the command line, or else the first sample. */
export async function openAtLaunch(): Promise<void> {
  await plannerRunning();
  const catalogue = valueOrReport(await askPlanner('catalogue'), 'Footfall cannot start');
  if (!catalogue) return;
  useCatalogue.setState(catalogue);
  const path = valueOrReport(await askHost('launchPath'), 'Footfall cannot start');
  await (path ? openPath(path) : openSample(catalogue.samples[0].id));
}

async function closeIfAllowed(): Promise<void> {
  if (await mayLeaveMission()) await askHost('closeWindow');
}

/** Makes closing the window, or the browser's tab, ask first. */
export function guardUnsaved(): void {
  if (!IS_DESKTOP) {
    addEventListener('beforeunload', (event) => {
      if (isUnsaved(useDocumentStore.getState().document)) event.preventDefault();
    });
    return;
  }
  useDocumentStore.subscribe(({ document }, before) => {
    if (isUnsaved(document) !== isUnsaved(before.document)) void askHost('markUnsaved', isUnsaved(document));
  });
  listeners.closeRequested = () => void closeIfAllowed();
}
