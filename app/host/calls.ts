import { z } from 'zod';
import { missionSchema, type Mission } from '../mission/mission.ts';

export const MISSION_EXTENSION = '.footfall';
export const MAX_NAME_LENGTH = 200;

const path = z.string().min(1).max(4096);

/** What the page may ask of the program that shows it. A host checks every call's arguments against these first. */
export const hostCallSchemas = {
  launchPath: z.tuple([]),
  startPlanner: z.tuple([]),
  openFile: z.tuple([path]),
  saveMission: z.tuple([path, missionSchema, z.enum(['replace', 'keep-existing'])]),
  listFolder: z.tuple([path]),
  showOpenDialog: z.tuple([]),
  showSaveDialog: z.tuple([path]),
  /** Takes the dialog's title. */
  showFolderDialog: z.tuple([z.string().max(MAX_NAME_LENGTH)]),
  markUnsaved: z.tuple([z.boolean()]),
  closeWindow: z.tuple([]),
};

export interface OpenedFile {
  mission: Mission;
  /** Where the mission is saved; null for a new one on a DEM. */
  path: string | null;
}

export interface FolderListing {
  /** Absolute, and ending in the separator, so that a name can follow. */
  path: string;
  parent: string | null;
  entries: { name: string; isFolder: boolean }[];
}

interface HostResults {
  /** The file that was named on the command line. */
  launchPath: string | null;
  /** Also gives a planner that has failed for good a fresh set of tries. */
  startPlanner: null;
  openFile: OpenedFile;
  saveMission: 'saved' | 'exists';
  /** Browser only: a browser's own dialogs give no paths. */
  listFolder: FolderListing;
  /** This and the rest are for the desktop only. Null is a cancelled dialog. */
  showOpenDialog: string | null;
  showSaveDialog: string | null;
  showFolderDialog: string | null;
  markUnsaved: null;
  closeWindow: null;
}

export type HostCallName = keyof typeof hostCallSchemas;
export type HostArguments<Name extends HostCallName> = z.output<(typeof hostCallSchemas)[Name]>;
export type HostResult<Name extends HostCallName> = HostResults[Name];

export type PlannerState = 'running' | 'restarting' | 'failed';

/** What a host tells the page unasked. */
export interface HostEvents {
  /** Any state but "running" means that the calls in flight are lost. */
  plannerState(state: PlannerState): void;
  /** The operator is closing the window on an unsaved mission. */
  closeRequested(): void;
}
