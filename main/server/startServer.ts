import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { SOCKET_NAME } from '#app/host/wire.ts';
import { errorMessage, RefusalError } from '#app/refusal.ts';
import { pageResponse, readBuiltPage, type PageFiles } from '../host/page.ts';
import { IS_SOURCE, serveSocket } from './serveSocket.ts';

const LOOPBACK = '127.0.0.1';
/** Any port, because an SSH tunnel may change it. Any other name is a foreign site that resolves to us. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const TOKEN_BYTES = 24;
const LARGEST_MESSAGE_BYTES = 16 * 2 ** 20;
const FORBIDDEN = 403;

export interface PageServer {
  /** Holds the token, so whoever has it can read and save the user's files. */
  url: string;
  close(): Promise<void>;
}

/** The name that a request asks for under `/TOKEN/`, or undefined where it is not let in. */
function admittedName({ headers, url = '' }: IncomingMessage, token: string): string | undefined {
  if (!LOOPBACK_HOST.test(headers.host ?? '')) return undefined;
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host ?? ''}`) return undefined;
  const expected = Buffer.from(`/${token}/`);
  const given = Buffer.from(url).subarray(0, expected.length);
  if (given.length < expected.length || !timingSafeEqual(given, expected)) return undefined;
  return url.slice(expected.length).split('?')[0];
}

async function loadPage(): Promise<PageFiles> {
  if (!IS_SOURCE) return readBuiltPage();
  const { bundlePage } = await import('../launch/bundlePage.ts');
  return (await bundlePage()).files;
}

/** Port 0 takes any free one. */
export async function startServer(port: number, launchPath: string | null): Promise<PageServer> {
  const files = await loadPage();
  const token = randomBytes(TOKEN_BYTES).toString('hex');
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE_BYTES });

  const server = createServer((request, response) => {
    const name = admittedName(request, token);
    if (name === undefined) {
      response.writeHead(FORBIDDEN, { 'Content-Type': 'text/plain' });
      response.end('Open the whole address that Footfall printed when it started.\n');
      return;
    }
    const { status, headers, body } = pageResponse(files, name);
    response.writeHead(status, headers).end(body);
  });
  server.on('upgrade', (request, stream, head) => {
    if (request.headers.origin !== undefined && admittedName(request, token) === SOCKET_NAME) {
      sockets.handleUpgrade(request, stream, head, (socket) => serveSocket(socket, launchPath));
      return;
    }
    stream.on('error', () => stream.destroy());
    stream.end(`HTTP/1.1 ${FORBIDDEN} Forbidden\r\nConnection: close\r\n\r\n`);
  });

  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = isTaken ? 'another program is using it' : errorMessage(error);
    throw new RefusalError(
      'invalid-input',
      `Cannot serve on port ${port}: ${cause}. Choose another, or leave out --port.`,
    );
  }

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
