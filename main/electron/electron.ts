import { app, dialog, Menu } from 'electron';
import { errorMessage } from '#app/refusal.ts';
import { lockDown } from './lockDown.ts';
import { OpenRequests } from './OpenRequests.ts';
import { openWindow } from './openWindow.ts';

const requests = new OpenRequests();
if (!requests.isFirstInstance) app.exit();

// The default menu can reload the page, which would drop the mission. macOS needs one for copy and paste.
Menu.setApplicationMenu(
  process.platform === 'darwin'
    ? Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'windowMenu' }])
    : null,
);
// However the app is quit, it lives on until its window's robot has been stopped.
app.on('will-quit', (event) => event.preventDefault());

// Not awaited: Electron becomes ready only once this module has finished.
lockDown()
  .then(() => openWindow(requests))
  .then(() => app.exit())
  .catch((error: unknown) => {
    dialog.showErrorBox('Footfall cannot start', errorMessage(error));
    app.exit(1);
  });
