import { MessageReader } from '@foxglove/rosmsg2-serialization';
import { conform, type Message } from '../go2/conform.ts';
import { FIELDS, type MessageType } from '../go2/definitions.ts';

const DEFINITIONS = Object.entries(FIELDS).map(([name, definitions]) => ({ name, definitions }));
const readers = new Map<MessageType, MessageReader>();

/** A message from its CDR bytes, header included. Bytes past its end are ignored; too few throw. */
export function readCdr(type: MessageType, bytes: Uint8Array): Message {
  const reader = readers.get(type) ?? new MessageReader([{ definitions: FIELDS[type] }, ...DEFINITIONS]);
  readers.set(type, reader);
  return conform(type, reader.readMessage(bytes));
}
