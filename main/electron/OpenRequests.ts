import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow } from 'electron';
import { z } from 'zod';

const handoverSchema = z.object({ path: z.string().nullable() }).catch({ path: null });

/** In a checkout, the first plain argument is the app itself. */
function namedPath(): string | null {
  const plain = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const path = plain.at(process.defaultApp ? 1 : 0);
  if (path === undefined) return null;
  // Some Linux file managers give a URL.
  return path.startsWith('file://') ? fileURLToPath(path) : resolve(path);
}

/**
 * The files that the system asks Footfall to open: by a double click, or on the command line. One window serves them
 * all, so that the one with the stop button is never hidden among others. Make it before the app is ready.
 */
export class OpenRequests {
  /** False if another instance is running, which has been given this one's file. */
  readonly isFirstInstance: boolean;
  private waiting = namedPath();
  private deliver: ((path: string) => void) | undefined;

  constructor() {
    // The path goes along ready made, since Chromium reorders the arguments that it hands over.
    this.isFirstInstance = app.requestSingleInstanceLock({ path: this.waiting });
    app.on('second-instance', (_event, _argv, _folder, data) =>
      this.request(handoverSchema.parse(data).path),
    );
    // macOS names no file in the arguments.
    app.on('open-file', (event, path) => {
      event.preventDefault();
      this.request(path);
    });
  }

  /** The file to begin with. Any that come later go to `deliver`. */
  begin(deliver: (path: string) => void): string | null {
    this.deliver = deliver;
    return this.waiting;
  }

  private request(path: string | null): void {
    const window = BrowserWindow.getAllWindows().at(0);
    if (window?.isMinimized()) window.restore();
    window?.focus();
    if (path === null) return;
    if (this.deliver) this.deliver(path);
    else this.waiting = path;
  }
}
