import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { errorMessage, RefusalError } from '#app/refusal.ts';
import { LARGEST_FRAME_BYTES } from './connectRosbridge.ts';

export const LOOPBACK = '127.0.0.1';
const SHORTEST_TOKEN = 16;
const UNAUTHORISED = 401;

export interface ListenOptions {
  /** 0 takes a free one. */
  port: number;
  /** Loopback by default. Any other needs a token. */
  host?: string;
  token?: string;
}

export function isLoopback(host: string): boolean {
  return /^(127(\.\d+){3}|::1|localhost)$/.test(host);
}

function isAdmitted({ headers, url = '' }: IncomingMessage, token: string | undefined): boolean {
  // Any page in a browser can reach loopback, but it cannot hide that it is one.
  if (token === undefined) return headers.origin === undefined;
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(new URLSearchParams(url.split('?')[1]).get('token') ?? ''), digest(token));
}

/** Opens a WebSocket server that lets in only whom it should. The address that it gives holds the token. */
export async function listen(options: ListenOptions): Promise<{ server: WebSocketServer; url: string }> {
  const { port, host = LOOPBACK, token } = options;
  if (token === undefined ? !isLoopback(host) : token.length < SHORTEST_TOKEN) {
    throw new RefusalError(
      'invalid-input',
      `Whoever reaches ${host} could drive the robot, so it needs a token of ${SHORTEST_TOKEN} characters or more. Give one with --token.`,
    );
  }
  const server = new WebSocketServer({
    host,
    port,
    maxPayload: LARGEST_FRAME_BYTES,
    verifyClient: ({ req }, answer) => answer(isAdmitted(req, token), UNAUTHORISED),
  });
  try {
    await once(server, 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = isTaken ? 'another program is using it. Choose another with --port' : errorMessage(error);
    throw new RefusalError('invalid-input', `Cannot listen on port ${port} of ${host}: ${cause}.`);
  }
  const address = `${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return { server, url: `ws://${address}${token ? `/?token=${encodeURIComponent(token)}` : ''}` };
}
