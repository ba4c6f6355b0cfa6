import { once } from 'node:events';
import { join } from 'node:path';
import {
  app,
  BrowserWindow,
  dialog,
  MessageChannelMain,
  nativeTheme,
  powerMonitor,
  powerSaveBlocker,
  utilityProcess,
  type WebContents,
} from 'electron';
import type { Channel } from '#app/host/link.ts';
import { openSession } from '../host/openSession.ts';
import type { PlannerProcess } from '../host/superviseCrew.ts';
import { fileDialogs } from './fileDialogs.ts';
import { CLOSE_PLANNER, IPC } from './ipc.ts';
import { PAGE_URL } from './lockDown.ts';
import type { OpenRequests } from './OpenRequests.ts';

function pageChannel(contents: WebContents, name: string): Channel {
  return {
    post(message) {
      if (!contents.isDestroyed() && !contents.isCrashed()) contents.send(name, message);
    },
    on: (receive) =>
      contents.ipc.on(name, ({ senderFrame }, message: unknown) => {
        if (senderFrame === contents.mainFrame && senderFrame.url === PAGE_URL) receive(message);
      }),
  };
}

function spawnPlanner(contents: WebContents): PlannerProcess {
  const entry = join(import.meta.dirname, 'plannerUtility.js');
  const planner = utilityProcess.fork(entry, [], { serviceName: 'Footfall planner' });
  const { port1, port2 } = new MessageChannelMain();
  const exited = new Promise<void>((resolve) => planner.once('exit', () => resolve()));
  planner.postMessage(null, [port1]);
  contents.postMessage(IPC.plannerPort, null, [port2]);
  return {
    mission: {
      post: (message) => planner.postMessage(message),
      on: (receive) => planner.on('message', receive),
    },
    exited,
    close() {
      planner.postMessage(CLOSE_PLANNER);
      return exited;
    },
  };
}

let sleepBlocker: number | undefined;

/** The display too stays on: a locked screen would hide the stop button. */
function keepAwake(isWanted: boolean): null {
  if (sleepBlocker !== undefined) powerSaveBlocker.stop(sleepBlocker);
  sleepBlocker = isWanted ? powerSaveBlocker.start('prevent-display-sleep') : undefined;
  return null;
}

async function offerRestart(window: BrowserWindow): Promise<void> {
  if (window.isDestroyed()) return;
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'Footfall’s window has crashed',
    detail: 'A connected robot has been told to stop. Unsaved work is offered when Footfall starts again.',
    buttons: ['Start again', 'Quit'],
    cancelId: 1,
  });
  if (response === 0) app.relaunch();
  window.destroy();
}

/** Resolves once the window has closed, the robot is stopped and its log is whole. */
export async function openWindow(requests: OpenRequests): Promise<void> {
  const window = new BrowserWindow({
    name: 'main',
    windowStatePersistence: true,
    width: 1440,
    height: 900,
    minWidth: 1100,
    minHeight: 640,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171c' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  let isUnsaved = false;
  const contents = window.webContents;
  const session = openSession({
    channel: pageChannel(contents, IPC.host),
    robotChannel: pageChannel(contents, IPC.robot),
    spawnPlanner: () => spawnPlanner(contents),
    draftFolder: join(app.getPath('userData'), 'autosave'),
    handlers: {
      ...fileDialogs(window),
      launchPath: (): string | null => requests.begin((path) => session.requestOpen(path)),
      keepAwake,
      markUnsaved: (value) => {
        isUnsaved = value;
        window.setDocumentEdited(value);
        return null;
      },
      closeWindow: () => {
        window.destroy();
        return null;
      },
    },
  });

  window.on('close', (event) => {
    session.stopRobot();
    if (!isUnsaved) return;
    event.preventDefault();
    session.requestClose();
  });
  // A closed lid, or a lock by hand, is past any blocker.
  powerMonitor.on('suspend', session.stopRobot).on('lock-screen', session.stopRobot);
  // A dead page can answer no question, and must not keep its window open.
  contents.on('render-process-gone', () => {
    isUnsaved = false;
    keepAwake(false);
    void session.end().then(() => offerRestart(window));
  });
  await Promise.all([once(window, 'closed'), window.loadURL(PAGE_URL)]);
  await session.end();
}
