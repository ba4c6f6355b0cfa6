import { servePlanner } from '../host/servePlanner.ts';

servePlanner({
  post: (message) => process.send?.(message),
  on: (receive) => process.on('message', receive),
});
// Its worker threads would otherwise outlive the server.
process.on('disconnect', () => process.exit());
