import koffi, { type LibraryHandle } from 'koffi';
import { RefusalError } from '#app/refusal.ts';

/** Debian's name, then those of Cyclone's own builds. */
const LIBRARY_NAMES = ['libddsc.so.0debian', 'libddsc.so.0', 'libddsc.0.dylib', 'ddsc.dll'];

/** Cyclone's handle of a domain, participant, topic, reader or writer. A negative one is an error code. */
export type Entity = number;
type Pointer = bigint;

/** The part of Cyclone DDS 0.10 that is used here. */
export interface Ddsc {
  createDomain(id: number, config: string): Entity;
  createParticipant(domainId: number, qos: null, listener: null): Entity;
  createTopic(participant: Entity, descriptor: object, name: string, qos: null, listener: null): Entity;
  createReader(participant: Entity, topic: Entity, qos: Pointer, listener: null): Entity;
  createWriter(participant: Entity, topic: Entity, qos: Pointer, listener: null): Entity;
  delete(entity: Entity): number;
  createQos(): Pointer;
  deleteQos(qos: Pointer): void;
  setReliability(qos: Pointer, kind: number, longestBlockNs: number): void;
  setHistory(qos: Pointer, kind: number, depth: number): void;
  countReaders(writer: Entity, handles: null, room: 0): number;
  write(writer: Entity, sample: unknown): number;
  takeCdr(reader: Entity, samples: Pointer[], most: 1, info: Uint8Array, mask: 0): number;
  sampleSize(sample: Pointer): number;
  copySample(sample: Pointer, offset: 0, size: number, bytes: Uint8Array): void;
  releaseSample(sample: Pointer): void;
  describeCode(code: number): string;
}

const typeMetadata = koffi.struct({ data: 'void *', size: 'uint32' });
koffi.struct('dds_topic_descriptor', {
  size: 'uint32',
  align: 'uint32',
  flags: 'uint32',
  keyCount: 'uint32',
  typeName: 'const char *',
  keys: 'void *',
  opCount: 'uint32',
  ops: 'const uint32_t *',
  meta: 'const char *',
  typeInformation: typeMetadata,
  typeMapping: typeMetadata,
  representations: 'uint32',
});

const PROTOTYPES: Record<keyof Ddsc, string> = {
  createDomain: 'int32_t dds_create_domain(uint32_t, const char *)',
  createParticipant: 'int32_t dds_create_participant(uint32_t, void *, void *)',
  createTopic:
    'int32_t dds_create_topic(int32_t, const dds_topic_descriptor *, const char *, void *, void *)',
  createReader: 'int32_t dds_create_reader(int32_t, int32_t, void *, void *)',
  createWriter: 'int32_t dds_create_writer(int32_t, int32_t, void *, void *)',
  delete: 'int32_t dds_delete(int32_t)',
  createQos: 'void *dds_create_qos()',
  deleteQos: 'void dds_delete_qos(void *)',
  setReliability: 'void dds_qset_reliability(void *, int, int64_t)',
  setHistory: 'void dds_qset_history(void *, int, int32_t)',
  countReaders: 'int32_t dds_get_matched_subscriptions(int32_t, void *, size_t)',
  write: 'int32_t dds_write(int32_t, const void *)',
  takeCdr: 'int32_t dds_takecdr(int32_t, _Out_ void **, uint32_t, void *, uint32_t)',
  sampleSize: 'uint32_t ddsi_serdata_size(void *)',
  copySample: 'void ddsi_serdata_to_ser(void *, size_t, size_t, void *)',
  releaseSample: 'void ddsi_serdata_unref(void *)',
  describeCode: 'const char *dds_strretcode(int32_t)',
};

function bind(library: LibraryHandle): Ddsc {
  const functions = Object.entries(PROTOTYPES).map(([name, prototype]) => [name, library.func(prototype)]);
  return Object.fromEntries(functions) as Ddsc;
}

/** Loads the library from `path`, or from where the system keeps it. */
export function loadDdsc(path?: string): Ddsc {
  for (const name of path === undefined ? LIBRARY_NAMES : [path]) {
    try {
      return bind(koffi.load(name));
    } catch {
      // Try the next name.
    }
  }
  throw new RefusalError(
    'missing-library',
    `Cannot load ${path ?? 'libddsc'}, the library of Cyclone DDS 0.10. On Debian 12, install it with: ` +
      'sudo apt install cyclonedds-dev. Where it lies in a folder of its own, name the file with --library.',
  );
}
