import {
  countPlaces,
  OUTLINE_KINDS,
  withPlaces,
  type OutlineKind,
  type Places,
} from '#app/exchange/places.ts';
import { toRefusal } from '#app/refusal.ts';
import { askPlanner } from '../connection/connection.ts';
import { getDocument } from '../state/document.ts';
import { editMission } from '../state/edits.ts';
import { chooseFile } from '../state/fileActions.ts';
import { closeStep } from '../state/history.ts';
import { dismissFailure, prompt, valueOrReport } from '../state/prompts.ts';
import { ZONE_NAMES } from '../text/names.ts';
import { fileName } from '../text/paths.ts';

const KIND_NAMES: Record<OutlineKind, string> = { ...ZONE_NAMES, none: 'None' };
/** The planner's question ends in advice for the command line. */
const COMMAND_LINE_ADVICE = / Say which with --zone-kind .*$/;
const [ADD, REPLACE] = ['Add goals', 'Replace goals'];

async function readPlaces(path: string, title: string): Promise<Places | undefined> {
  const { terrain } = getDocument().mission;
  const answer = await askPlanner('importPlaces', terrain, path, null);
  if (answer.status !== 'refused' || answer.reason !== 'zone-kind-needed')
    return valueOrReport(answer, title);
  const reply = await prompt('choice', {
    title: 'What kind of zone?',
    text: answer.message.replace(
      COMMAND_LINE_ADVICE,
      ' Your answer holds for every outline that does not say.',
    ),
    options: OUTLINE_KINDS.map((kind) => KIND_NAMES[kind]).reverse(),
  });
  const kind = OUTLINE_KINDS.find((each) => KIND_NAMES[each] === reply);
  return kind && valueOrReport(await askPlanner('importPlaces', terrain, path, kind), title);
}

/** The operator sees what was read before it joins the mission, which it does as one step to undo. */
export async function importPlaces(path: string): Promise<void> {
  const title = `Cannot import ${fileName(path)}`;
  const { terrain } = getDocument();
  dismissFailure();
  const places = await readPlaces(path, title);
  if (!places) return;
  const reply = await prompt('choice', {
    title: 'Import goals and zones',
    text: [`${fileName(path)} holds ${countPlaces(places)}.`, ...places.notes].join(' '),
    options: places.goals.length > 0 && getDocument().mission.goals.length > 0 ? [ADD, REPLACE] : ['Import'],
  });
  if (reply === null || getDocument().terrain !== terrain) return;
  closeStep();
  try {
    editMission((mission) => withPlaces(mission, places, reply === REPLACE ? 'replace' : 'add'));
  } catch (error) {
    valueOrReport(toRefusal(error), title);
  }
  closeStep();
}

export async function chooseAndImportPlaces(): Promise<void> {
  const path = await chooseFile('places');
  if (path !== null) await importPlaces(path);
}
