import { Option, type Command } from 'commander';
import { printProgress, printReport } from '../report.ts';
import { DDS_DOMAINS, parseDdsDomain, robotPortOption } from '../robotOptions.ts';
import { untilInterrupted } from '../untilInterrupted.ts';

interface BridgeOptions {
  interface?: string;
  domain?: number;
  library?: string;
  host?: string;
  port: number;
  token?: string;
}

async function bridge(options: BridgeOptions): Promise<void> {
  const { interface: interfaceName, library, host, port, token } = options;
  const { domain = interfaceName === undefined ? DDS_DOMAINS.loopback : DDS_DOMAINS.robot } = options;
  const { openDds } = await import('#robot-link/dds/openDds.ts');
  const { startBridge } = await import('#robot-link/bridge/startBridge.ts');
  const interrupted = untilInterrupted();
  const dds = openDds({ domain, interfaceName, library });
  try {
    const running = await startBridge({ dds, host, port, token, note: printProgress });
    const network = interfaceName ?? 'loopback; a real robot needs --interface';
    printReport({
      json: { status: 'bridging', url: running.url, domain },
      text: `The bridge is at ${running.url}, for DDS domain ${domain} on ${network} (Ctrl+C stops it)`,
    });
    await interrupted;
    await running.close();
  } finally {
    dds.close();
  }
}

export function asBridge(command: Command): Command {
  return command
    .description("offer a Go2 EDU's SDK topics to Footfall, without ROS")
    .option('--interface <NAME>', 'the network interface that is wired to the robot (default: loopback only)')
    .option('--domain <N>', 'the DDS domain (default: 0 with --interface, else 1)', parseDdsDomain)
    .option('--library <FILE>', "Cyclone DDS's libddsc, where the system does not find it")
    .option(
      '--host <ADDRESS>',
      'the address to listen on; any but loopback needs a token (default: 127.0.0.1)',
    )
    .addOption(robotPortOption())
    .addOption(
      new Option('--token <TEXT>', 'what a client must give, 16 characters or more').env('FOOTFALL_TOKEN'),
    )
    .action(bridge);
}

export function addBridgeCommand(program: Command): void {
  asBridge(program.command('bridge'));
}
