import { servePlanner } from '../host/servePlanner.ts';

process.parentPort.once('message', ({ ports: [port] }) => {
  servePlanner({
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', ({ data }) => receive(data)),
  });
  port.start();
});
