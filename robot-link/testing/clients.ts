import { onTestFinished } from 'vitest';
import { connectAsOperator, connectAsPlanner } from '#app/link/calls.ts';
import { channelPair } from '#app/link/channelPair.ts';
import { REAL_TIME } from '../clock.ts';
import { connectRosbridge } from '../rosbridge/connectRosbridge.ts';
import { serveLink } from '../serveLink.ts';

/** A bare rosbridge client for one test. `losses` lists why its connection ended. */
export async function plainClient(url, clock = REAL_TIME) {
  const losses = [];
  const client = await connectRosbridge(url, clock, { lost: (why) => losses.push(why), malformed() {} });
  onTestFinished(() => client.close());
  return { ...client, losses };
}

/** A link, with a page and a planner that behave until they are told not to. */
export function linkWithClients(clock = REAL_TIME) {
  const [operatorEnd, operatorChannel] = channelPair();
  const [plannerEnd, plannerChannel] = channelPair();
  const link = serveLink(operatorChannel, plannerChannel, clock);
  const seen = { status: undefined, telemetry: undefined, heightMap: undefined };
  const clients = { isPageAlive: true, command: undefined };
  const operator = connectAsOperator(operatorEnd, {
    status: (status) => (seen.status = status),
    telemetry(telemetry) {
      seen.telemetry = telemetry;
      if (clients.isPageAlive) void operator.heartbeat();
    },
  });
  const planner = connectAsPlanner(plannerEnd, {
    status: () => undefined,
    telemetry: () => undefined,
    heightMap: (map) => (seen.heightMap = map),
  });
  const stopPlanning = clock.every(0.1, () => clients.command && void planner.command(clients.command));
  onTestFinished(() => {
    stopPlanning();
    return link.close();
  });
  return { link, operator, planner, seen, clients };
}
