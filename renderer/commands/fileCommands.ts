import { openExport } from '../exchange/exporting.ts';
import { chooseAndImportPlaces } from '../exchange/importPlaces.ts';
import { chooseAndOpen, openPath } from '../files/openPath.ts';
import { chooseAndDrape } from '../import/orthophoto.ts';
import { chooseAndReview } from '../review/review.ts';
import { save, saveAs } from '../state/fileActions.ts';
import { useRecentFiles } from '../state/recentFiles.ts';
import { chooseAndImport } from '../surfaces/importSurfaces.ts';
import { fileName, folderOf } from '../text/paths.ts';
import type { Command } from './command.ts';

export const OPEN: Command = { label: 'Open…', keys: ['mod+O'], needsNoMission: true, run: chooseAndOpen };
export const SAVE: Command = { label: 'Save', keys: ['mod+S'], run: save };

export function fileCommands(): Command[][] {
  return [
    [OPEN, { label: 'Open a log…', run: chooseAndReview }],
    [
      SAVE,
      { label: 'Save as…', keys: ['mod+shift+S'], run: saveAs },
      { label: 'Export…', keys: ['mod+E'], run: openExport },
    ],
    [
      { label: 'Import goals and zones…', keys: ['mod+I'], run: chooseAndImportPlaces },
      { label: 'Import surfaces…', run: chooseAndImport },
      { label: 'Drape an orthophoto…', run: chooseAndDrape },
    ],
    useRecentFiles.getState().paths.map((path) => ({
      label: fileName(path),
      detail: folderOf(path),
      needsNoMission: true,
      run: () => openPath(path),
    })),
  ];
}
