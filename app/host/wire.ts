import { Encoder } from 'cbor-x/index-no-eval';
import { envelopeSchema, type Envelope } from './link.ts';

/** Where the WebSocket lies, relative to the page. */
export const SOCKET_NAME = 'socket';

// CBOR, unlike JSON, carries typed arrays and Infinity.
const codec = new Encoder({ useRecords: false, tagUint8Array: true });

export function encodeEnvelope(envelope: Envelope): Uint8Array<ArrayBuffer> {
  return codec.encode(envelope) as Uint8Array<ArrayBuffer>;
}

/** Throws on anything that is not an envelope. */
export function decodeEnvelope(bytes: Uint8Array): Envelope {
  return envelopeSchema.parse(codec.decode(bytes));
}
