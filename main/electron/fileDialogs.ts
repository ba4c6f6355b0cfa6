import { dialog, type BrowserWindow } from 'electron';
import { MISSION_EXTENSION } from '#app/host/calls.ts';
import type { HostHandlers } from '../host/openSession.ts';

const MISSION_SUFFIX = MISSION_EXTENSION.slice(1);

export function fileDialogs(window: BrowserWindow): HostHandlers {
  return {
    async showOpenDialog() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Open a DEM or a mission',
        properties: ['openFile'],
        filters: [
          { name: 'DEMs and missions', extensions: ['tif', 'tiff', 'TIF', 'TIFF', MISSION_SUFFIX] },
          { name: 'All files', extensions: ['*'] },
        ],
      });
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
