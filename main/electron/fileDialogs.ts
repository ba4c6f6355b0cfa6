import { dialog, type BrowserWindow } from 'electron';
import { MISSION_EXTENSION } from '#app/host/calls.ts';
import type { HostHandlers } from '../host/openSession.ts';

const MISSION_SUFFIX = MISSION_EXTENSION.slice(1);
/** In both cases, since filters on Linux tell them apart. */
const DEM_SUFFIXES = 'tif tiff asc xyz csv tsv txt png npy hgt lbl img cub'
  .split(' ')
  .flatMap((suffix) => [suffix, suffix.toUpperCase()]);

export function fileDialogs(window: BrowserWindow): HostHandlers {
  return {
    async showOpenDialog() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Open a DEM or a mission',
        properties: ['openFile'],
        filters: [
          { name: 'DEMs and missions', extensions: [...DEM_SUFFIXES, MISSION_SUFFIX] },
          { name: 'All files', extensions: ['*'] },
        ],
      });
      return filePaths.at(0) ?? null;
    },

    async showFolderDialog(title) {
      const { filePaths } = await dialog.showOpenDialog(window, { title, properties: ['openDirectory'] });
      return filePaths.at(0) ?? null;
    },

    async showSaveDialog(defaultPath) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: 'Save the mission',
        defaultPath,
        properties: ['showOverwriteConfirmation', 'createDirectory'],
        filters: [{ name: 'Footfall missions', extensions: [MISSION_SUFFIX] }],
      });
      return canceled ? null : filePath;
    },
  };
}
