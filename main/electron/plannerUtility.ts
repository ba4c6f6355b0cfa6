import type { MessagePortMain, ParentPort } from 'electron';
import type { Channel } from '#app/host/link.ts';
import { servePlanner } from '../host/servePlanner.ts';
import { CLOSE_PLANNER } from './ipc.ts';

function channelOf(port: MessagePortMain | ParentPort): Channel {
  return {
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', ({ data }) => receive(data)),
  };
}

process.parentPort.once('message', ({ ports: [pagePort] }) => {
  const parent = channelOf(process.parentPort);
  const planner = servePlanner(channelOf(pagePort), parent);
  parent.on((message) => {
    if (message === CLOSE_PLANNER) void planner.dispose().finally(() => process.exit());
  });
  pagePort.start();
});
