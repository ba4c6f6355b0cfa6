import type { DriveStatus } from '#app/drive/status.ts';
import {
  OPERATOR_STOP_CAUSES,
  PLANNER_STOP_CAUSES,
  type LinkStatus,
  type StopCause,
  type Telemetry,
} from '#app/link/telemetry.ts';
import type { Mission } from '#app/mission/mission.ts';
import { listeners, robotLink, useConnection } from '../connection/connection.ts';
import { isSameMission, useDocumentStore } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { applyMission, disconnectRobot } from './actions.ts';
import { dismissAlarm, noteEvent } from './events.ts';
import { keepAwake } from './keepAwake.ts';
import { followKeyboard, sendHeldKeys } from './keyboard.ts';
import { hasRobot, isRunOpen, NO_DRIVE, NO_LINK, useDrive, useLink, useReadings } from './live.ts';
import { addDecision, addFrame, drawLive, forgetTrack } from './picture.ts';
import { NO_SPOT, setSpot } from './spot.ts';

const SAMPLE_PERIOD_MS = 250;
const ASKED_FOR: readonly StopCause[] = [...OPERATOR_STOP_CAUSES, ...PLANNER_STOP_CAUSES];

let heard: { telemetry: Telemetry; atMs: number } | null = null;
let statusAtMs = 0;
let sampler: ReturnType<typeof setInterval> | undefined;
/** The last mission that was given to the planner unasked. One that it refused is not given again. */
let offered: Mission | null = null;

function sampleReadings(): void {
  const sinceS = (atMs: number): number => (performance.now() - atMs) / 1000;
  useReadings.setState({
    telemetry: heard?.telemetry ?? null,
    poseAgeS: heard ? heard.telemetry.poseAgeS + sinceS(heard.atMs) : 0,
    statusAgeS: sinceS(statusAtMs),
  });
}

function takeTelemetry(telemetry: Telemetry): void {
  void robotLink.heartbeat();
  sendHeldKeys();
  heard = { telemetry, atMs: performance.now() };
}

/** The link's own stops are told from here, since the planner may be the one that has failed. */
function takeLinkStatus(status: LinkStatus): void {
  const before = useLink.getState().status;
  const { connection, driver, stop, address } = status;
  useLink.setState({ status });
  if (driver && !before?.driver) dismissAlarm();
  if (before?.driver && stop && !ASKED_FOR.includes(stop.cause)) noteEvent('alarm', stop.message);
  if (connection === before?.connection) return;
  if (connection === 'connected') noteEvent('info', `Connected to ${address ?? ''}.`);
  if (connection === 'reconnecting' && !before?.driver)
    noteEvent('alarm', 'The link was lost. It reconnects by itself.');
}

function takeDriveStatus(status: DriveStatus): void {
  if (!useLink.getState().robot) return;
  const wasPlaced = useDrive.getState().status?.placement;
  statusAtMs = performance.now();
  useDrive.setState({ status });
  if (wasPlaced && !status.placement) forgetTrack();
}

/** Outside a run, the checks follow the mission as it is edited. Within one, the operator applies an edit. */
function offerMission(): void {
  const mission = useDocumentStore.getState().document?.mission;
  const drive = useDrive.getState();
  const isWanted = useLink.getState().robot && useMode.getState().mode === 'drive';
  if (!mission || mission === offered || !isWanted || drive.isApplying || isRunOpen(drive)) return;
  if (useConnection.getState().status !== 'running') return;
  offered = mission;
  if (!drive.applied || !isSameMission(mission, drive.applied.mission)) void applyMission();
}

function forgetDrive(): void {
  offered = null;
  setSpot(NO_SPOT);
  useDrive.setState(NO_DRIVE);
  forgetTrack();
}

function losePlanner(): void {
  const { robot } = useLink.getState();
  if (!robot) return;
  const next = robot.isEmulated ? 'The emulator ended with it.' : 'Place the robot again.';
  noteEvent('alarm', `The planner stopped, which halts and ends any run. ${next}`);
  forgetDrive();
  if (robot.isEmulated) void disconnectRobot();
}

function loseLink(): void {
  if (hasRobot(useLink.getState()))
    noteEvent('alarm', 'The robot link ended. Check that the robot has halted, and connect again.');
  useLink.setState(NO_LINK);
}

/** Keeps the live robot's stores in step with the link and the planner, for as long as the page lives. */
export function followRobot(): void {
  listeners.status = takeLinkStatus;
  listeners.telemetry = takeTelemetry;
  listeners.linkEnded = loseLink;
  listeners.driveStatus = takeDriveStatus;
  listeners.driveDecision = addDecision;
  listeners.driveEvent = ({ severity, message }) => noteEvent(severity, message);
  listeners.driveFrame = (frame) => {
    if (useDrive.getState().status?.placement) addFrame(frame);
  };
  listeners.driveRoute = (route) => {
    useDrive.setState({ route });
    drawLive();
  };
  listeners.driveSighting = (sighting) => {
    useDrive.setState({ sighting });
    if (!sighting) forgetTrack();
  };

  useLink.subscribe(({ robot }, before) => {
    if (robot === before.robot) return;
    clearInterval(sampler);
    if (robot) sampler = setInterval(sampleReadings, SAMPLE_PERIOD_MS);
    else heard = null;
    sampleReadings();
    forgetDrive();
  });
  useConnection.subscribe(
    ({ status }, before) => before.status === 'running' && status !== 'running' && losePlanner(),
  );
  useDocumentStore.subscribe(({ document }, before) => {
    if (document?.terrain === before.document?.terrain) return;
    if (useLink.getState().robot?.isEmulated) void disconnectRobot();
    forgetDrive();
  });
  useMode.subscribe(drawLive);
  for (const store of [useConnection, useDocumentStore, useDrive, useLink, useMode])
    store.subscribe(offerMission);
  // A browser's question about leaving holds up the page, so the robot is stopped before it.
  addEventListener('beforeunload', () => void (hasRobot(useLink.getState()) && robotLink.stop('closing')));
  followKeyboard();
  keepAwake();
}
