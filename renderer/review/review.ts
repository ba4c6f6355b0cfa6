import { create } from 'zustand';
import { LOG_EXTENSION, type LogEntry, type RunLog } from '#app/mission/runLog.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { askPlanner } from '../connection/connection.ts';
import { play, playhead, showRecording, usePlayback } from '../playback/playback.ts';
import { getDocument, isSameMission, useDocumentStore } from '../state/document.ts';
import { chooseAndWrite, chooseFile, openMission } from '../state/fileActions.ts';
import { chooseMode, useMode } from '../state/mode.ts';
import { dismissFailure, reportFailure, valueOrReport } from '../state/prompts.ts';
import { fileName, folderOf } from '../text/paths.ts';
import { inForceAt } from './inForceAt.ts';

interface Review {
  /** Null until the log folder has been read. */
  logs: LogEntry[] | null;
  opening: string | null;
  /** Its terrain is null where the run's mission is not the one on the map. */
  opened: { path: string; log: RunLog; terrain: Terrain | null } | null;
  exportedTo: string | null;
}

export const useReview = create<Review>(() => ({
  logs: null,
  opening: null,
  opened: null,
  exportedTo: null,
}));

async function listLogs(): Promise<void> {
  const logs = valueOrReport(await askPlanner('listLogs'), 'Cannot list the logs');
  if (logs) useReview.setState({ logs });
}

function showOpened(): void {
  if (useMode.getState().mode !== 'review') return;
  const { opened } = useReview.getState();
  const isOnMap = opened?.terrain === getDocument().terrain && opened.log.frames.length > 0;
  showRecording(isOnMap ? opened.log : null);
}

function isOfOpenMission({ briefings }: RunLog): boolean {
  return briefings.some(({ mission }) => isSameMission(mission, getDocument().mission));
}

/** Puts the run's own mission on the map, unless it is there. A log names its DEM, and does not hold it. */
async function terrainFor(log: RunLog): Promise<Terrain | null> {
  const [{ mission, frame }] = log.briefings.slice(-1);
  if (!isOfOpenMission(log) && !(await openMission({ mission, path: null }, 'review'))) return null;
  const { terrain } = getDocument();
  const { origin, metresPerUnit } = terrain.frame;
  if (origin.x === frame.origin.x && origin.y === frame.origin.y && metresPerUnit.x === frame.metresPerUnit.x)
    return terrain;
  reportFailure(
    'Cannot replay this run',
    'invalid-log',
    'Its DEM no longer lies where it did. The run can still be exported.',
  );
  return null;
}

export async function reviewLog(path: string): Promise<void> {
  chooseMode('review');
  dismissFailure();
  useReview.setState({ opening: path });
  const answer = await askPlanner('openLog', path);
  if (useReview.getState().opening !== path) return;
  const log = valueOrReport(answer, `Cannot open ${fileName(path)}`);
  const terrain = log ? await terrainFor(log) : null;
  if (useReview.getState().opening !== path) return;
  useReview.setState({ opening: null, ...(log && { opened: { path, log, terrain }, exportedTo: null }) });
  showOpened();
  if (log && useMode.getState().mode === 'review') play();
}

export async function chooseAndReview(): Promise<void> {
  const { opened, logs } = useReview.getState();
  const path = await chooseFile('log', folderOf(opened?.path ?? logs?.at(0)?.path ?? ''));
  if (path !== null) await reviewLog(path);
}

export async function exportLog(logPath: string): Promise<void> {
  const stem = logPath.endsWith(LOG_EXTENSION) ? logPath.slice(0, -LOG_EXTENSION.length) : logPath;
  await chooseAndWrite('csv', `${stem}.csv`, async (path, mode) => {
    const outcome = valueOrReport(
      await askPlanner('exportLog', logPath, path, mode),
      'The run was not exported',
    );
    if (outcome === 'saved') useReview.setState({ exportedTo: path });
    return outcome;
  });
}

/** Keeps the replay in step with the mode and the map, for as long as the page lives. */
export function followReview(): void {
  useMode.subscribe(({ mode }) => {
    showOpened();
    if (mode === 'review') void listLogs();
  });
  useDocumentStore.subscribe(
    ({ document }, before) => document?.terrain !== before.document?.terrain && showOpened(),
  );
  playhead.subscribe(({ moment }) => {
    const log = useReview.getState().opened?.log;
    if (!moment || !log || usePlayback.getState().recording !== log) return;
    const { route } = inForceAt(log.briefings, moment.frame.robot.timeS) ?? log.briefings[0];
    if (route !== usePlayback.getState().route) usePlayback.setState({ route });
  });
}
