import type { Answer } from '#app/planner/calls.ts';
import { askPlanner, listeners } from '../connection/connection.ts';
import { useDocumentStore, type MissionDocument } from './document.ts';
import { questionsFor, type Question } from './questions.ts';
import { useActivity, useDraft, useResults, type Result, type ResultName } from './results.ts';
import { useView } from './view.ts';

/** The plan comes before the route time, whose level follows it. */
const ASKING_ORDER = ['surfaces', 'slope', 'risk', 'plan', 'routeTime', 'decision', 'roundTrip'] as const;
/** The frontier and the way home would slow a slider, so they wait until the mission has stood still this long. */
const FRONTIER_DELAY_MS = 250;

let frontierTimer: ReturnType<typeof setTimeout> | undefined;
/** The search that the planner is working on. */
let frontierSearch: { question: Question; document: MissionDocument } | undefined;

/** Of the plan that the planner is working on. */
let planKey: string | undefined;

function dropDraft(): void {
  planKey = undefined;
  useDraft.setState({ line: null });
}

function currentDocument(): MissionDocument | null {
  return useDocumentStore.getState().document;
}

function wanted(document: MissionDocument | null): ReturnType<typeof questionsFor> {
  return document ? questionsFor(document.mission, useView.getState(), useResults.getState()) : {};
}

function unanswered(name: ResultName, document: MissionDocument | null): Question | undefined {
  const question = wanted(document)[name];
  return question?.key === useResults.getState()[name]?.key ? undefined : question;
}

/** Stores results, marking each that no longer answers its question and dropping each that has none. */
function publish(fresh: Partial<Record<ResultName, Result<unknown>>> = {}): void {
  const document = currentDocument();
  if (!document) return;
  const results = { ...useResults.getState(), ...fresh } as ReturnType<typeof useResults.getState>;
  const questions = questionsFor(document.mission, useView.getState(), results);
  const kept = (Object.entries(results) as [ResultName, Result<unknown>][]).flatMap(([name, result]) => {
    const question = questions[name];
    if (!question) return [];
    const isStale = question.key !== result.key;
    return [[name, isStale === result.isStale ? result : { ...result, isStale }] as const];
  });
  useResults.setState(Object.fromEntries(kept), true);
}

/** Says whether the answer was of use. */
async function answer(
  name: ResultName,
  { key, call }: Question,
  document: MissionDocument,
): Promise<boolean> {
  if (name === 'plan') planKey = key;
  const reply = await (askPlanner as (...call: Question['call']) => Promise<Answer<unknown>>)(...call);
  if (name === 'plan') dropDraft();
  if (reply.status === 'superseded' || currentDocument()?.terrain !== document.terrain) return false;
  const outcome = reply.status === 'ok' ? { value: reply.value } : { refusal: reply };
  publish({ [name]: { key, isStale: false, ...outcome } });
  return true;
}

async function searchFrontier(): Promise<void> {
  const document = currentDocument();
  const question = wanted(document).frontier;
  if (!document || !question || question.key === frontierSearch?.question.key) return;
  const known = useResults.getState().frontier;
  if (known?.key === question.key && !known.isPartial) return;
  const search = { question, document };
  frontierSearch = search;
  await answer('frontier', question, document);
  if (frontierSearch === search) frontierSearch = undefined;
}

async function answerAtRest(): Promise<void> {
  const document = currentDocument();
  const wayHome = unanswered('returnEnergy', document);
  if (document && wayHome) await answer('returnEnergy', wayHome, document);
  if (document === currentDocument()) await searchFrontier();
}

function hasWork(): boolean {
  return ASKING_ORDER.some((name) => unanswered(name, currentDocument()));
}

/**
 * One request is in flight at a time. Each round answers one snapshot of the mission in full, so that a
 * dragged slider starves nothing, and the next round takes whatever is newest by then.
 */
async function catchUp(): Promise<void> {
  if (useActivity.getState().isPlanning) return;
  if (hasWork()) useActivity.setState({ isPlanning: true, stage: null });
  for (let snapshot = currentDocument(); snapshot && hasWork(); snapshot = currentDocument()) {
    for (const name of ASKING_ORDER) {
      const question = unanswered(name, snapshot);
      if (currentDocument()?.terrain !== snapshot.terrain) break;
      if (question && !(await answer(name, question, snapshot))) break;
    }
  }
  useActivity.setState({ isPlanning: false });
  frontierTimer = setTimeout(() => void answerAtRest(), FRONTIER_DELAY_MS);
}

/** Refining a large map's plan takes long, so one that is no longer wanted is cancelled, by asking for the next. */
function abandonStaleDraft(): void {
  const document = currentDocument();
  if (!document || !useDraft.getState().line || wanted(document).plan?.key === planKey) return;
  dropDraft();
  void askPlanner('plan', document.mission);
}

function onChange(): void {
  abandonStaleDraft();
  clearTimeout(frontierTimer);
  publish();
  void catchUp();
}

/** Keeps the results in step with the mission and the view, for as long as the page lives. */
export function followMission(): void {
  listeners.progress = (stage) => useActivity.setState({ stage });
  listeners.planDraft = (line) => {
    if (planKey !== undefined) useDraft.setState({ line });
    abandonStaleDraft();
  };
  listeners.frontierProgress = (value) => {
    if (!frontierSearch || frontierSearch.document.terrain !== currentDocument()?.terrain) return;
    publish({ frontier: { key: frontierSearch.question.key, isStale: false, isPartial: true, value } });
  };
  useDocumentStore.subscribe(({ document }, before) => {
    if (document?.terrain !== before.document?.terrain) frontierSearch = undefined;
    onChange();
  });
  useView.subscribe(onChange);
}
