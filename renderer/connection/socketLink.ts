import type { Link } from '#app/host/link.ts';
import { decodeEnvelope, encodeEnvelope, SOCKET_NAME } from '#app/host/wire.ts';

const RECONNECT_MS = 2000;

/** The link to `footfall serve`. It reconnects after a break, such as a tunnel that dropped. */
export function socketLink(onOpen: () => void, onBreak: () => void): Link {
  const receivers: Parameters<Link['on']>[0][] = [];
  const url = new URL(SOCKET_NAME, location.href.replace(/^http/, 'ws'));

  function connect(): WebSocket {
    const next = new WebSocket(url);
    next.binaryType = 'arraybuffer';
    next.onopen = onOpen;
    next.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      const envelope = decodeEnvelope(new Uint8Array(data));
      for (const receive of receivers) receive(envelope);
    };
    next.onclose = () => {
      onBreak();
      setTimeout(() => (socket = connect()), RECONNECT_MS);
    };
    return next;
  }
  let socket = connect();

  return {
    post(envelope) {
      if (socket.readyState !== WebSocket.OPEN) throw new Error('its server cannot be reached.');
      socket.send(encodeEnvelope(envelope));
    },
    on: (receive) => void receivers.push(receive),
  };
}
