import { PLACE_SUFFIXES } from '#app/exchange/places.ts';
import { MISSION_EXTENSION } from '#app/host/calls.ts';
import { DEM_SUFFIXES, suffixOf } from '#app/host/fileTypes.ts';
import { LOG_EXTENSION } from '#app/mission/runLog.ts';
import { drapePhoto } from '../import/orthophoto.ts';
import { importPlaces } from '../exchange/importPlaces.ts';
import { reviewLog } from '../review/review.ts';
import { openMissionOrDem } from '../state/fileActions.ts';
import { importSurfaces } from '../surfaces/importSurfaces.ts';

export interface FileKind {
  /** An answer to "What does this file hold?", which is asked where kinds share an ending. */
  name: string;
  /** In lower case, without the dot. */
  suffixes: readonly string[];
  /** It cannot be shown until some mission is open. */
  needsMission: boolean;
  /** Puts its own refusals on screen. */
  open: (path: string) => Promise<void>;
}

const TERRAIN: FileKind = {
  name: 'Terrain',
  suffixes: DEM_SUFFIXES,
  needsMission: false,
  open: openMissionOrDem,
};

/** All that can be opened, dropped on the window or named at launch. Of kinds that share an ending, the last is the likeliest. */
const FILE_KINDS: FileKind[] = [
  TERRAIN,
  {
    name: 'A mission',
    suffixes: [suffixOf(MISSION_EXTENSION), 'json'],
    needsMission: false,
    open: openMissionOrDem,
  },
  // A TIFF or a PNG is opened as terrain, and the refusal of a picture offers to drape it.
  { name: 'An orthophoto', suffixes: ['jpg', 'jpeg'], needsMission: true, open: drapePhoto },
  { name: 'A log', suffixes: [suffixOf(LOG_EXTENSION)], needsMission: true, open: reviewLog },
  {
    name: 'Surfaces',
    suffixes: ['geojson'],
    needsMission: true,
    open: (path) => importSurfaces({ kind: 'file', path }),
  },
  { name: 'Goals and zones', suffixes: PLACE_SUFFIXES, needsMission: true, open: importPlaces },
];

export function kindsByEnding(path: string): FileKind[] {
  return FILE_KINDS.filter(({ suffixes }) => suffixes.includes(suffixOf(path)));
}

/** Never empty: the DEM readers know a file by its content, and say what is wrong with one that is no DEM. */
export function kindsOf(path: string): FileKind[] {
  const kinds = kindsByEnding(path);
  return kinds.length > 0 ? kinds : [TERRAIN];
}
