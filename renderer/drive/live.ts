import { create } from 'zustand';
import type { DriveSettings } from '#app/drive/calls.ts';
import type { LiveRoute } from '#app/drive/preflight.ts';
import type { DriveStatus, Sighting } from '#app/drive/status.ts';
import type { LinkStatus, Telemetry } from '#app/link/telemetry.ts';
import type { RunEvent } from '#app/mission/runLog.ts';
import type { MissionDocument } from '../state/document.ts';

/** The link stops a robot whose pose is older. */
const STALE_POSE_S = 0.5;
/** The planner tells its status four times a second. */
const STALE_STATUS_S = 1.5;

interface Link {
  status: LinkStatus | null;
  /** Null until the operator has connected. */
  robot: { settings: DriveSettings; isEmulated: boolean } | null;
  /** The step that starting an emulator has reached. */
  step: string | null;
}

export const NO_LINK: Link = { status: null, robot: null, step: null };

/** What the link says. It is known whether or not the planner lives. */
export const useLink = create<Link>(() => NO_LINK);

export function hasRobot({ status }: Link): boolean {
  return status !== null && status.connection !== 'disconnected';
}

interface Drive {
  /** What the planner was last given to drive, and what it is being given. */
  applied: Pick<MissionDocument, 'mission' | 'terrain'> | null;
  isApplying: boolean;
  status: DriveStatus | null;
  route: LiveRoute | null;
  /** How often the operator has placed the robot. */
  anchorings: number;
  /** Cells that the DEM shows as open, and the robot sees to be closed. */
  sighting: Sighting | null;
}

export const NO_DRIVE: Drive = {
  applied: null,
  isApplying: false,
  status: null,
  route: null,
  anchorings: 0,
  sighting: null,
};

/** What the planner says of the live mission. */
export const useDrive = create<Drive>(() => NO_DRIVE);

export function isUnderWay({ status }: Drive): boolean {
  return status?.phase === 'driving' || status?.phase === 'replanning';
}

export function isRunOpen(drive: Drive): boolean {
  return isUnderWay(drive) || drive.status?.phase === 'paused';
}

interface Readings {
  telemetry: Telemetry | null;
  /** Both go on growing when nothing arrives. */
  poseAgeS: number;
  statusAgeS: number;
}

/** Sampled a few times a second, so that telemetry renders nothing at its own rate. */
export const useReadings = create<Readings>(() => ({ telemetry: null, poseAgeS: 0, statusAgeS: 0 }));

export function isPoseStale({ poseAgeS }: Readings): boolean {
  return poseAgeS > STALE_POSE_S;
}

export function isPlannerSilent({ statusAgeS }: Readings): boolean {
  return statusAgeS > STALE_STATUS_S;
}

/** What the planner says of the robot rests on the pose, so it is as old as either. */
export function isStatusStale(readings: Readings): boolean {
  return isPoseStale(readings) || isPlannerSilent(readings);
}

export interface LiveEvent extends Omit<RunEvent, 'timeS'> {
  id: number;
  at: Date;
}

/** Newest first. An alarm stays on screen, in every mode, until it is dismissed or the robot is armed again. */
export const useEvents = create<{ events: LiveEvent[]; alarm: string | null }>(() => ({
  events: [],
  alarm: null,
}));
