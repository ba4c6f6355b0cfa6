import { dialog, type BrowserWindow } from 'electron';
import { PLACE_SUFFIXES } from '#app/exchange/places.ts';
import { MISSION_EXTENSION, OPEN_TITLES, SAVE_KINDS, saveTitle } from '#app/host/calls.ts';
import { DEM_SUFFIXES, PICTURE_SUFFIXES } from '#app/host/fileTypes.ts';
import { LOG_EXTENSION } from '#app/mission/runLog.ts';
import type { HostHandlers } from '../host/openSession.ts';

const MISSION_SUFFIX = MISSION_EXTENSION.slice(1);
/** In both cases, since filters on Linux tell them apart. */
const [DEM_FILTER, PICTURE_FILTER, PLACE_FILTER] = [DEM_SUFFIXES, PICTURE_SUFFIXES, PLACE_SUFFIXES].map(
  (suffixes) => suffixes.flatMap((suffix) => [suffix, suffix.toUpperCase()]),
);

const OPEN_FILTERS = {
  mission: { name: 'DEMs and missions', extensions: [...DEM_FILTER, MISSION_SUFFIX] },
  dem: { name: 'DEMs', extensions: DEM_FILTER },
  orthophoto: { name: 'Pictures', extensions: PICTURE_FILTER },
  surfaces: { name: 'GeoJSON and rasters', extensions: [...DEM_FILTER, 'geojson', 'GeoJSON', 'json'] },
  places: { name: 'GeoJSON, KML, GPX and CSV', extensions: PLACE_FILTER },
  log: { name: 'Footfall logs', extensions: [LOG_EXTENSION.slice(1)] },
  evidence: { name: 'Logs and tables', extensions: [LOG_EXTENSION.slice(1), 'csv', 'CSV', 'tsv', 'txt'] },
};

export function fileDialogs(window: BrowserWindow): HostHandlers {
  return {
    async showOpenDialog(kind) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: OPEN_TITLES[kind],
        properties: ['openFile'],
        filters: [OPEN_FILTERS[kind], { name: 'All files', extensions: ['*'] }],
      });
      return filePaths.at(0) ?? null;
    },

    async showFolderDialog(title) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        properties: ['openDirectory', 'createDirectory'],
      });
      return filePaths.at(0) ?? null;
    },

    async showSaveDialog(defaultPath, kind) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: saveTitle(kind),
        defaultPath,
        properties: ['showOverwriteConfirmation', 'createDirectory'],
        filters: [{ name: SAVE_KINDS[kind].name, extensions: [...SAVE_KINDS[kind].suffixes] }],
      });
      return canceled ? null : filePath;
    },
  };
}
