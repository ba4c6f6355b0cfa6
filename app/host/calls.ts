import { z } from 'zod';
import { EXPORT_FORMATS } from '../exchange/exports.ts';
import { missionSchema } from '../mission/mission.ts';
import type { StoredMission } from '../mission/restoreMission.ts';
import { pathSchema as path } from '../validate.ts';
import { packBuildSchema, type BuildProgress } from './packBuild.ts';

export const MISSION_EXTENSION = '.footfall';
export const MAX_NAME_LENGTH = 200;

/** The titles of the file dialogs. */
export const OPEN_TITLES = {
  mission: 'Open a DEM or a mission',
  dem: 'Find the mission’s DEM',
  orthophoto: 'Drape an orthophoto',
  log: 'Open a log',
  surfaces: 'Import surfaces',
  places: 'Import goals and zones',
  evidence: 'Add a log or a table of power',
} as const;

/** What a save dialog can be for. */
export const SAVE_KINDS = {
  mission: { name: 'Footfall mission', suffixes: [MISSION_EXTENSION.slice(1)] },
  ...EXPORT_FORMATS,
};
export type SaveKind = keyof typeof SAVE_KINDS;

export function saveTitle(kind: SaveKind): string {
  return kind === 'mission' ? 'Save the mission' : `Export as ${SAVE_KINDS[kind].name}`;
}

/** What the page may ask of the program that shows it. A host checks every call's arguments against these first. */
export const hostCallSchemas = {
  launchPath: z.tuple([]),
  startPlanner: z.tuple([]),
  openFile: z.tuple([path]),
  saveMission: z.tuple([path, missionSchema, z.enum(['replace', 'keep-existing'])]),
  digestFile: z.tuple([path]),
  /** Takes the draft's name. Null deletes it. */
  keepDraft: z.tuple([
    z.uuid(),
    z.strictObject({ mission: missionSchema, path: path.nullable() }).nullable(),
  ]),
  findDrafts: z.tuple([]),
  listFolder: z.tuple([path]),
  showOpenDialog: z.tuple([
    z.enum(['mission', 'dem', 'orthophoto', 'log', 'surfaces', 'places', 'evidence']),
  ]),
  /** Takes the path to suggest, and the kind of file. */
  showSaveDialog: z.tuple([path, z.enum(Object.keys(SAVE_KINDS) as SaveKind[])]),
  /** Takes the dialog's title. */
  showFolderDialog: z.tuple([z.string().max(MAX_NAME_LENGTH)]),
  buildPack: z.tuple([packBuildSchema]),
  cancelBuild: z.tuple([]),
  markUnsaved: z.tuple([z.boolean()]),
  keepAwake: z.tuple([z.boolean()]),
  closeWindow: z.tuple([]),
};

export interface OpenedFile extends StoredMission {
  /** Where the mission is saved; null for a new one on a DEM. */
  path: string | null;
  /** No file holds it as it is. */
  isUnsaved?: boolean;
}

/** The autosaved copy of a mission whose window ended before it was saved. */
export interface Draft extends OpenedFile {
  id: string;
  /** As an ISO 8601 time. */
  keptAt: string;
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
  /** To compare with a mission's `demDigest`. */
  digestFile: string;
  keepDraft: null;
  /** The newest first. Those of windows that are still open are left out. */
  findDrafts: Draft[];
  /** For the page's own picker: a browser's dialogs give no paths, and the desktop's would cover the stop button. */
  listFolder: FolderListing;
  /** Resolves when the build ends. */
  buildPack: 'built' | 'cancelled';
  cancelBuild: null;
  /** This and the rest are for the desktop only. Null is a cancelled dialog. */
  showOpenDialog: string | null;
  showSaveDialog: string | null;
  showFolderDialog: string | null;
  markUnsaved: null;
  keepAwake: null;
  closeWindow: null;
}

export type HostCallName = keyof typeof hostCallSchemas;
export type HostArguments<Name extends HostCallName> = z.output<(typeof hostCallSchemas)[Name]>;
export type HostResult<Name extends HostCallName> = HostResults[Name];

export type PlannerState = 'running' | 'restarting' | 'failed';

/** What a host tells the page unasked. */
export interface HostEvents {
  /** Any state but "running" means that the calls in flight are lost. */
  plannerState: (state: PlannerState) => void;
  /** The robot link's process has died. The planner is restarted, and the next call to the link starts another. */
  linkEnded: () => void;
  buildProgress: (progress: BuildProgress) => void;
  /** The operator is closing the window on an unsaved mission. */
  closeRequested: () => void;
  /** The operator has opened a file from outside the app, such as by a double click. */
  openRequested: (path: string) => void;
}
