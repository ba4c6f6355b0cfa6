import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Envelope, Link } from '#app/host/link.ts';
import { DESKTOP_LINK, DESKTOP_PATH_OF } from '#app/host/desktopLink.ts';
import { IPC } from './ipc.ts';

/** The part of the DOM's MessagePort that is used here; main/ is compiled without the DOM's types. */
interface Port {
  onmessage: ((event: { data: unknown }) => void) | null;
  postMessage(message: unknown): void;
  close(): void;
}

const receivers: ((envelope: Envelope) => void)[] = [];
let plannerPort: Port | undefined;

function deliver(envelope: Envelope): void {
  for (const receive of receivers) receive(envelope);
}

for (const peer of ['host', 'robot'] as const)
  ipcRenderer.on(IPC[peer], (_event, message: unknown) => deliver({ peer, message }));

// Grids go straight between the planner and the page, so they never hold up the main process.
ipcRenderer.on(IPC.plannerPort, ({ ports }) => {
  plannerPort?.close();
  plannerPort = ports[0] as unknown as Port;
  plannerPort.onmessage = ({ data }) => deliver({ peer: 'planner', message: data });
});

const link: Link = {
  post({ peer, message }) {
    if (peer === 'planner') plannerPort?.postMessage(message);
    else ipcRenderer.send(IPC[peer], message);
  },
  on: (receive) => void receivers.push(receive),
};
contextBridge.exposeInMainWorld(DESKTOP_LINK, link);
contextBridge.exposeInMainWorld(DESKTOP_PATH_OF, (file: File) => webUtils.getPathForFile(file));
