import { driveSettingsSchema, type KnownPose } from '#app/drive/calls.ts';
import { go } from '#app/drive/operate.ts';
import type { DriveStatus } from '#app/drive/status.ts';
import { formatDuration, formatMetres } from '#app/format.ts';
import { linkSettingsSchema, type LinkSettings } from '#app/link/settings.ts';
import type { Posture } from '#app/link/telemetry.ts';
import type { Mission } from '#app/mission/mission.ts';
import type { Answer } from '#app/planner/calls.ts';
import { driver, plannerRunning, robotLink } from '../connection/connection.ts';
import { getDocument } from '../state/document.ts';
import { confirm, dismissFailure, usePrompts, valueOrReport } from '../state/prompts.ts';
import { isUnderWay, NO_LINK, useDrive, useLink } from './live.ts';
import { NO_SPOT, setSpot, useSpot } from './spot.ts';

/** Whether a call succeeded. A refusal is put on screen. */
async function attempt(title: string, call: Promise<Answer<unknown>>): Promise<boolean> {
  dismissFailure();
  return valueOrReport(await call, title) !== undefined;
}

/** Straight to the link. It also withdraws any question whose answer would move the robot. */
export function stopRobot(): void {
  void robotLink
    .stop('operator')
    .then((answer) => valueOrReport(answer, 'The stop was not sent. Use the hand remote'));
  usePrompts.getState().choice?.settle(null);
}

export function pauseRun(): Promise<boolean> {
  return attempt('Cannot pause', robotLink.stop('paused'));
}

/** Gives the planner the mission as it is on screen. */
export async function applyMission(): Promise<boolean> {
  const { robot } = useLink.getState();
  const { mission, terrain } = getDocument();
  if (!robot) return false;
  useDrive.setState({ isApplying: true });
  const answer = await driver.prepareDrive(mission, robot.settings);
  const isApplied = valueOrReport(answer, 'The mission cannot be driven') !== undefined;
  if (useLink.getState().robot === robot)
    useDrive.setState({ isApplying: false, ...(isApplied && { applied: { mission, terrain } }) });
  return isApplied;
}

export async function connectRobot(link: LinkSettings): Promise<Answer<unknown>> {
  const answer = await robotLink.connect(link);
  const settings = { caps: link.caps };
  if (answer.status === 'ok') useLink.setState({ robot: { settings, isEmulated: false } });
  return answer;
}

/** Stops the robot, and ends any run. */
export async function disconnectRobot(): Promise<void> {
  const isEmulated = useLink.getState().robot?.isEmulated;
  await robotLink.disconnect();
  useLink.setState(NO_LINK);
  void driver.endDrive();
  if (isEmulated) void driver.stopEmulator();
}

export function changePosture(posture: Posture): Promise<boolean> {
  return attempt('The posture was not changed', robotLink.posture(posture));
}

/** Gives where the emulated robot stands, or null if there is none. */
async function connectEmulator(): Promise<Mission['start']> {
  const { mission, terrain } = getDocument();
  const title = 'Cannot start the emulator';
  await plannerRunning();
  const emulator = valueOrReport(await driver.startEmulator(mission), title);
  const isConnected =
    emulator && (await attempt(title, robotLink.connect(linkSettingsSchema.parse(emulator))));
  if (isConnected && getDocument().terrain === terrain) return mission.start;
  await robotLink.disconnect();
  void driver.stopEmulator();
  return null;
}

/** Leaves an emulated robot standing at the mission's start, connected and placed. */
export async function startEmulator(): Promise<void> {
  dismissFailure();
  useLink.setState({ step: 'Starting the emulator' });
  const start = await connectEmulator();
  if (start) {
    const robot = { settings: driveSettingsSchema.parse({}), isEmulated: true };
    useLink.setState({ step: 'Standing up', robot });
    await changePosture('stand');
    if (await applyMission()) valueOrReport(await driver.placeRobot(start), 'Cannot place the robot');
  }
  useLink.setState({ step: null });
}

async function anchor(call: Promise<Answer<DriveStatus>>): Promise<void> {
  dismissFailure();
  const status = valueOrReport(await call, 'Cannot place the robot');
  if (!status) return;
  setSpot(NO_SPOT);
  if (!status.hasFirstPoint) useDrive.setState(({ anchorings }) => ({ anchorings: anchorings + 1 }));
}

export function placeRobot(pose: Omit<KnownPose, 'withinDeg'>): Promise<void> {
  return anchor(driver.placeRobot(pose));
}

export async function markPoint(which: 'first' | 'second'): Promise<void> {
  const { at, withinM } = useSpot.getState();
  if (at) await anchor(driver.markKnownPoint(which, { ...at, withinM }));
}

export function approveStretch(id: number): Promise<boolean> {
  return attempt('Cannot approve the stretch', driver.approveStretch(id));
}

/** Starts or resumes. */
export async function setOff(): Promise<void> {
  const { status } = useDrive.getState();
  if (!status?.progress) return;
  const { lengthM, timeS } = status.progress.remaining;
  const verb = status.phase === 'paused' ? 'Resume' : 'Start';
  const who = useLink.getState().robot?.isEmulated ? 'The emulated robot' : 'The robot';
  const warnings = status.checks.filter(({ verdict }) => verdict === 'warning').map(({ reason }) => reason);
  const text = [
    `${who} will walk ${formatMetres(lengthM)}, for about ${formatDuration(timeS)}.`,
    ...warnings,
    'Esc stops it.',
  ];
  if (await confirm(`${verb} the mission?`, text.join(' '), `${verb} walking`))
    await attempt(`Cannot ${verb.toLowerCase()}`, go(robotLink, driver));
}

/** A robot under way takes a new route at once, so that is confirmed. */
async function mayTurn(title: string, verb: string): Promise<boolean> {
  const text = 'The robot stands while its route is rebuilt, and walks on if the checks pass.';
  return !isUnderWay(useDrive.getState()) || confirm(title, text, verb);
}

export async function skipGoal(): Promise<void> {
  const goalIndex = (): number | undefined => useDrive.getState().status?.progress?.goalIndex;
  const meant = goalIndex();
  // The robot may reach that goal while the question is open, and the next one must not be skipped for it.
  if ((await mayTurn('Skip this goal?', 'Skip')) && goalIndex() === meant)
    await attempt('Cannot skip the goal', driver.skipGoal());
}

export async function returnToStart(): Promise<void> {
  if (await mayTurn('Return to the start?', 'Return')) await attempt('Cannot return', driver.returnToStart());
}

/** Takes up the offer that a short battery brings: the way back, and the question whether to walk it. */
export async function comeHome(): Promise<void> {
  if (await attempt('Cannot return', driver.returnToStart())) await setOff();
}

export function endRun(): Promise<boolean> {
  return attempt('Cannot end the run', driver.endDrive());
}

export function driveByKeyboard(): Promise<boolean> {
  return attempt('Cannot drive by keyboard', robotLink.arm('teleop'));
}

export async function damp(): Promise<void> {
  const text =
    'The motors go limp and the body drops where it is, which can damage it. To halt the robot, use Stop.';
  if (await confirm('Let the robot fall?', text, 'Let it fall'))
    await attempt('Cannot damp', robotLink.damp('let the robot fall'));
}
