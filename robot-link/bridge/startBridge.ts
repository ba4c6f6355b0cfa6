import type { WebSocket } from 'ws';
import { REAL_TIME, waitUntil, type Clock } from '../clock.ts';
import type { DdsBus } from '../dds/openDds.ts';
import { apiNamed, CODES, HALT, requestMessage, requestSchema, responseTo, serviceOf } from '../go2/api.ts';
import {
  PLAN_TOPICS,
  requestTopic,
  responseTopic,
  SERVICES,
  STATE_TOPICS,
  type Topic,
} from '../go2/topics.ts';
import type { ListenOptions } from '../rosbridge/listen.ts';
import { serveRosbridge } from '../rosbridge/serveRosbridge.ts';
import { DeadMansSwitch, QUIET_LIMIT_S } from './DeadMansSwitch.ts';

const POLL_PERIOD_S = 0.005;
const HEIGHT_MAP_GAP_S = 0.2;
/** Time for the last stop to be sent again, should its first packets be lost. */
const LINGER_S = 0.2;
const POLICY_VIOLATION = 1008;

export interface BridgeOptions extends ListenOptions {
  /** The robot's side. It stays the caller's. */
  dds: DdsBus;
  clock?: Clock;
  /** For the bridge's own log. */
  note?: (line: string) => void;
}

export interface Bridge {
  url: string;
  /** Stops the robot, if a client has it moving. */
  close(): Promise<void>;
}

/** Offers the SDK's topics as rosbridge would, and stops the robot when whoever drives it goes quiet. */
export async function startBridge({
  dds,
  clock = REAL_TIME,
  note,
  ...address
}: BridgeOptions): Promise<Bridge> {
  const deadMan = new DeadMansSwitch<WebSocket>();
  const plans: Topic[] = Object.values(PLAN_TOPICS);

  function dismiss(client: WebSocket, why: string): void {
    if (!deadMan.release(client)) return;
    for (const call of HALT) dds.publish(requestTopic(serviceOf(call[0])), requestMessage(0, call));
    // Its Moves may still be on their way, and must not set the robot off again.
    client.close(POLICY_VIOLATION, `the bridge stopped the robot, because ${why}`);
    note?.(`Stopped the robot, because ${why}.`);
  }

  const server = await serveRosbridge({
    ...address,
    clock,
    accepts: [...SERVICES.map(requestTopic), ...plans],
    receive(topic, message, client) {
      const service = SERVICES.find((name) => requestTopic(name).name === topic.name);
      if (!service) {
        server.publish(topic, () => message);
        return;
      }
      const request = requestSchema.parse(message);
      const api = apiNamed(service, request.header.identity.api_id);
      if (api === undefined) {
        server.publish(responseTopic(service), () => responseTo(request, CODES.notImplemented));
        return;
      }
      deadMan.hear(client, api, request.parameter, clock.nowS());
      dds.publish(topic, message);
    },
    left: (client) => dismiss(client, 'its client left'),
    discarded: note,
  });

  for (const service of SERVICES) {
    dds.advertise(requestTopic(service));
    dds.subscribe(responseTopic(service), (message) => server.publish(responseTopic(service), () => message));
  }
  let isFound = false;
  for (const topic of Object.values(STATE_TOPICS)) {
    const forward = (message: unknown): void => {
      // State tells a client that it is connected, so none goes out until the robot would also hear a stop.
      if (isFound) server.publish(topic, () => message);
    };
    dds.subscribe(topic, forward, topic === STATE_TOPICS.heightMap ? HEIGHT_MAP_GAP_S : undefined);
  }

  const stopPolling = clock.every(POLL_PERIOD_S, () => {
    for (const client of deadMan.quietClients(clock.nowS()))
      dismiss(client, `its client was quiet for ${QUIET_LIMIT_S} s`);
    if (isFound !== dds.hasReader(requestTopic('sport'))) {
      isFound = !isFound;
      note?.(isFound ? 'Found the robot.' : 'Lost the robot.');
    }
    dds.poll();
  });

  return {
    url: server.url,
    async close() {
      stopPolling();
      for (const client of server.clients) dismiss(client, 'it is closing');
      await server.close();
      await waitUntil(clock, () => false, LINGER_S);
    },
  };
}
