import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { apiNamed, type ApiName } from '#robot-link/go2/api.ts';
import { requestTopic } from '#robot-link/go2/topics.ts';
import { parseJson } from '#robot-link/parseJson.ts';

const sportRequestSchema = z.object({
  topic: z.literal(requestTopic('sport').name),
  msg: z.object({ header: z.object({ identity: z.object({ api_id: z.int() }) }) }),
});

/** Stands between a link and a robot, and reports each sport request the moment that it comes off the socket. */
export async function tapWire(
  robotUrl: string,
  onRequest: (api: ApiName | undefined) => void,
): Promise<{ url: string; close(): void }> {
  const robot = new WebSocket(robotUrl);
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await Promise.all([once(robot, 'open'), once(server, 'listening')]);
  server.on('connection', (link) => {
    robot.on('message', (data: Buffer) => link.send(data, { binary: false }));
    link.on('message', (data: Buffer) => {
      const request = parseJson(sportRequestSchema, data.toString());
      if (request) onRequest(apiNamed('sport', request.msg.header.identity.api_id));
      robot.send(data, { binary: false });
    });
  });
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      robot.terminate();
      server.close();
    },
  };
}
