import { create } from 'zustand';
import type { OpenedFile } from '#app/host/calls.ts';
import type { Answer } from '#app/planner/calls.ts';
import type { Refusal, RefusalReason } from '#app/refusal.ts';

export interface Choice {
  title: string;
  text: string;
  /** Besides cancelling. The last is the main one. */
  options: string[];
}

export interface FileRequest {
  purpose: 'open' | 'save' | 'folder';
  title: string;
  folder: string;
  name: string;
}

/** Null is a cancelled prompt. */
type Asked<Request> = Request & { settle: (reply: string | null) => void };

/** A request that was refused, such as to open a file. The mission on screen is as it was. */
export interface Failure {
  title: string;
  refusal: Refusal;
  /** What was being opened, so that it can be tried again with more facts. */
  attempt?: OpenedFile;
}

interface Prompts {
  choice: Asked<Choice> | null;
  file: Asked<FileRequest> | null;
  failure: Failure | null;
}

export const usePrompts = create<Prompts>(() => ({ choice: null, file: null, failure: null }));

/** Shows a dialog in the page. One of the same kind that is still open is cancelled. */
export function prompt(kind: 'choice', request: Choice): Promise<string | null>;
export function prompt(kind: 'file', request: FileRequest): Promise<string | null>;
export function prompt(kind: 'choice' | 'file', request: Choice | FileRequest): Promise<string | null> {
  usePrompts.getState()[kind]?.settle(null);
  return new Promise((resolve) => {
    const settle = (reply: string | null): void => {
      usePrompts.setState({ [kind]: null });
      resolve(reply);
    };
    usePrompts.setState({ [kind]: { ...request, settle } });
  });
}

export function dismissFailure(): void {
  usePrompts.setState({ failure: null });
}

export function reportFailure(title: string, reason: RefusalReason, message: string): void {
  usePrompts.setState({ failure: { title, refusal: { status: 'refused', reason, message } } });
}

/** Asks before something that cannot be taken back. */
export async function confirm(title: string, text: string, verb: string): Promise<boolean> {
  return (await prompt('choice', { title, text, options: [verb] })) === verb;
}

/** The answer's value; a refusal is put on screen instead. */
export function valueOrReport<Value>(
  answer: Answer<Value>,
  title: string,
  attempt?: OpenedFile,
): Value | undefined {
  if (answer.status === 'refused') usePrompts.setState({ failure: { title, refusal: answer, attempt } });
  return answer.status === 'ok' ? answer.value : undefined;
}
