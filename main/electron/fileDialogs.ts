import { dialog, type BrowserWindow } from 'electron';
import { MISSION_EXTENSION, OPEN_TITLES, SAVE_TITLES } from '#app/host/calls.ts';
import { DEM_SUFFIXES, PICTURE_SUFFIXES } from '#app/host/fileTypes.ts';
import { LOG_EXTENSION } from '#app/mission/runLog.ts';
import type { HostHandlers } from '../host/openSession.ts';

const MISSION_SUFFIX = MISSION_EXTENSION.slice(1);
/** In both cases, since filters on Linux tell them apart. */
const [DEM_FILTER, PICTURE_FILTER] = [DEM_SUFFIXES, PICTURE_SUFFIXES].map((suffixes) =>
  suffixes.flatMap((suffix) => [suffix, suffix.toUpperCase()]),
);

const OPEN_FILTERS = {
  mission: { name: 'DEMs and missions', extensions: [...DEM_FILTER, MISSION_SUFFIX] },
  dem: { name: 'DEMs', extensions: DEM_FILTER },
  orthophoto: { name: 'Pictures', extensions: PICTURE_FILTER },
  surfaces: { name: 'GeoJSON and rasters', extensions: [...DEM_FILTER, 'geojson', 'GeoJSON', 'json'] },
  log: { name: 'Footfall logs', extensions: [LOG_EXTENSION.slice(1)] },
  evidence: { name: 'Logs and tables', extensions: [LOG_EXTENSION.slice(1), 'csv', 'CSV', 'tsv', 'txt'] },
};
const SAVE_FILTERS = {
  mission: { name: 'Footfall missions', extensions: [MISSION_SUFFIX] },
  table: { name: 'CSV tables', extensions: ['csv'] },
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
        title: SAVE_TITLES[kind],
        defaultPath,
        properties: ['showOverwriteConfirmation', 'createDirectory'],
        filters: [SAVE_FILTERS[kind]],
      });
      return canceled ? null : filePath;
    },
  };
}
