import { resolve } from 'node:path';
import type { Command } from 'commander';
import { parseInteger } from '../parsers.ts';
import { printReport } from '../report.ts';

const HIGHEST_PORT = 65_535;

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('offer the app to a browser on this machine')
    .argument('[file]', 'a DEM or a mission to open')
    .option('--port <n>', 'the port on loopback; 0 takes a free one', parseInteger(0, HIGHEST_PORT), 0)
    .action(async (file: string | undefined, { port }: { port: number }) => {
      const { startServer } = await import('../../server/startServer.ts');
      const { url } = await startServer(port, file === undefined ? null : resolve(file));
      printReport({ json: { status: 'serving', url }, text: `Footfall is at ${url} (Ctrl+C stops it)` });
    });
}
