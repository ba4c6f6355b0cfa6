import { join } from 'node:path';
import { BrowserWindow, MessageChannelMain, nativeTheme, utilityProcess, type WebContents } from 'electron';
import type { Channel } from '#app/host/link.ts';
import { openSession } from '../host/openSession.ts';
import type { SpawnPlanner } from '../host/supervisePlanner.ts';
import { fileDialogs } from './fileDialogs.ts';
import { IPC } from './ipc.ts';
import { PAGE_URL } from './lockDown.ts';

function pageChannel(contents: WebContents): Channel {
  return {
    post(message) {
      if (!contents.isDestroyed()) contents.send(IPC.host, message);
    },
    on: (receive) =>
      contents.ipc.on(IPC.host, ({ senderFrame }, message: unknown) => {
        if (senderFrame === contents.mainFrame && senderFrame.url === PAGE_URL) receive(message);
      }),
  };
}

function plannerSpawner(contents: WebContents): SpawnPlanner {
  return (onExit) => {
    const entry = join(import.meta.dirname, 'plannerUtility.js');
    const planner = utilityProcess.fork(entry, [], { serviceName: 'Footfall planner' });
    const { port1, port2 } = new MessageChannelMain();
    planner.once('exit', onExit);
    planner.postMessage(null, [port1]);
    contents.postMessage(IPC.plannerPort, null, [port2]);
    return () => planner.kill();
  };
}

export async function openWindow(launchPath: string | null): Promise<void> {
  const window = new BrowserWindow({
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
  const session = openSession({
    channel: pageChannel(window.webContents),
    spawnPlanner: plannerSpawner(window.webContents),
    handlers: {
      ...fileDialogs(window),
      launchPath: () => launchPath,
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
    if (!isUnsaved) return;
    event.preventDefault();
    session.requestClose();
  });
  window.on('closed', () => session.end());
  // A dead page can answer no question, and must not keep its window open.
  window.webContents.on('render-process-gone', () => {
    isUnsaved = false;
  });
  await window.loadURL(PAGE_URL);
}
