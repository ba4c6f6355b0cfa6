import { InferenceSession } from 'onnxruntime-node';

const ERRORS_ARE_THROWN = 4;

/** A session on the calling thread alone: work is spread over cores by worker threads, one for each. */
export function createSession(model: Uint8Array): Promise<InferenceSession> {
  return InferenceSession.create(model, {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: ERRORS_ARE_THROWN,
  });
}
