import {
  MISSION_EXTENSION,
  OPEN_TITLES,
  SAVE_KINDS,
  saveTitle,
  type OpenedFile,
  type SaveKind,
} from '#app/host/calls.ts';
import { suffixOf } from '#app/host/fileTypes.ts';
import { askHost, askPlanner, IS_DESKTOP, listeners } from '../connection/connection.ts';
import { hasRobot, isRunOpen, useDrive, useLink } from '../drive/live.ts';
import { prepareSurface } from '../map/useSurface.ts';
import { fileName, folderOf, toFileName } from '../text/paths.ts';
import { endAutosave } from './autosave.ts';
import { getDocument, isUnsaved, updateDocument, useDocumentStore } from './document.ts';
import { findDem } from './findDem.ts';
import { chooseMode, type Mode } from './mode.ts';
import { confirm, dismissFailure, prompt, reportFailure, valueOrReport } from './prompts.ts';
import { noteRecent } from './recentFiles.ts';
import { useActivity, useResults } from './results.ts';
import { chooseTool } from './tool.ts';
import { NO_HOVER, NO_SELECTION, useHover, useView } from './view.ts';

/** The folder of the open mission, or else of its DEM. */
export function workingFolder(): string {
  const { document } = useDocumentStore.getState();
  const source = document?.mission.terrain;
  return folderOf(document?.path ?? (source?.kind === 'file' ? source.path : ''));
}

/** Writes a file, unless told to keep one that is there. */
type Write = (path: string, mode: 'replace' | 'keep-existing') => Promise<'saved' | 'exists' | undefined>;

/** The system's dialogs take the whole window's input, and so would keep the operator from the stop button. */
function usesSystemDialogs(): boolean {
  return IS_DESKTOP && !hasRobot(useLink.getState());
}

export async function chooseFile(
  kind: keyof typeof OPEN_TITLES,
  folder = workingFolder(),
): Promise<string | null> {
  if (!usesSystemDialogs())
    return prompt('file', { purpose: 'open', title: OPEN_TITLES[kind], folder, name: '' });
  return valueOrReport(await askHost('showOpenDialog', kind), 'Cannot show the file dialog') ?? null;
}

export async function chooseFolder(title: string): Promise<string | null> {
  if (!usesSystemDialogs())
    return prompt('file', { purpose: 'folder', title, folder: workingFolder(), name: '' });
  return valueOrReport(await askHost('showFolderDialog', title), 'Cannot show the file dialog') ?? null;
}

/** Asks where to write a file, and before replacing one. `own` is a path that needs no extension added. */
export async function chooseAndWrite(
  kind: SaveKind,
  suggested: string,
  write: Write,
  own: string | null = null,
): Promise<boolean> {
  const isSystem = usesSystemDialogs();
  const request = { title: saveTitle(kind), folder: folderOf(suggested), name: fileName(suggested) };
  const chosen = isSystem
    ? valueOrReport(await askHost('showSaveDialog', suggested, kind), 'Cannot show the file dialog')
    : await prompt('file', { purpose: 'save', ...request });
  if (!chosen) return false;
  const { suffixes } = SAVE_KINDS[kind];
  const isComplete = chosen === own || suffixes.some((suffix) => suffix === suffixOf(chosen));
  const path = isComplete ? chosen : `${chosen}.${suffixes[0]}`;
  // The system's dialog has already asked about replacing, but only under the name that it was given.
  const outcome = await write(path, isSystem && isComplete ? 'replace' : 'keep-existing');
  if (outcome !== 'exists') return outcome === 'saved';
  const mayReplace = await confirm('Replace the file?', `${fileName(path)} already exists.`, 'Replace');
  return mayReplace && (await write(path, 'replace')) === 'saved';
}

const writeMission: Write = async (path, mode) => {
  const { mission, terrain } = getDocument();
  const outcome = valueOrReport(
    await askHost('saveMission', path, mission, mode),
    'The mission was not saved',
  );
  if (outcome !== 'saved') return outcome;
  dismissFailure();
  noteRecent(path);
  if (getDocument().terrain === terrain) updateDocument({ path, saved: mission });
  return outcome;
};

export function saveAs(): Promise<boolean> {
  const { mission, path } = getDocument();
  const suggested = path ?? workingFolder() + toFileName(mission.name) + MISSION_EXTENSION;
  return chooseAndWrite('mission', suggested, writeMission, path);
}

export async function save(): Promise<boolean> {
  const { path } = getDocument();
  return path === null ? saveAs() : (await writeMission(path, 'replace')) === 'saved';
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

/** The map must not change under a robot that is on its way. */
function isHeldByRun({ mission }: OpenedFile): boolean {
  const isHeld = isRunOpen(useDrive.getState());
  if (isHeld)
    reportFailure(
      `Cannot open ${mission.name}`,
      'invalid-input',
      'A live run is not over. End it in Drive first.',
    );
  return isHeld;
}

/** Whether it was opened. The mission on screen stays until the new terrain has loaded, and the operator has let it go. */
export async function openMission(given: OpenedFile, mode: Mode = 'plan'): Promise<boolean> {
  const opened = isHeldByRun(given) ? null : await findDem(given, () => chooseFile('dem'));
  if (!opened) return false;
  const { mission, path } = opened;
  dismissFailure();
  useActivity.setState({ opening: mission.name, stage: null });
  const answer = await askPlanner('terrain', mission.terrain);
  if (answer.status === 'superseded') return false;
  useActivity.setState({ opening: null });
  const terrain = valueOrReport(answer, `Cannot open ${mission.name}`, opened);
  if (terrain) await prepareSurface(terrain);
  if (!terrain || !(await mayLeaveMission()) || isHeldByRun(opened)) return false;

  const recent = path ?? (mission.terrain.kind === 'file' && mode === 'plan' && mission.terrain.path);
  if (recent) noteRecent(recent);
  chooseMode(mode);
  useResults.setState({}, true);
  useDocumentStore.setState({
    document: { mission, terrain, path, saved: opened.isUnsaved ? null : mission },
  });
  useView.setState(NO_SELECTION);
  useHover.setState(NO_HOVER);
  chooseTool('inspect');
  return true;
}

export async function openMissionOrDem(path: string): Promise<void> {
  const opened = valueOrReport(await askHost('openFile', path), `Cannot open ${fileName(path)}`);
  if (opened) await openMission(opened);
}

export async function openSample(id: string): Promise<void> {
  const mission = valueOrReport(await askPlanner('sampleMission', id), 'Cannot open the sample');
  if (mission) await openMission({ mission, path: null });
}

async function closeIfAllowed(): Promise<void> {
  if (!(await mayLeaveMission())) return;
  await endAutosave();
  await askHost('closeWindow');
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
