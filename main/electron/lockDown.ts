import { app, protocol, session } from 'electron';
import { pageResponse, readBuiltPage } from '../host/page.ts';

const SCHEME = 'footfall';
export const PAGE_URL = `${SCHEME}://app/`;

/** Gives the page an origin of its own, and denies it everything else. Call before the app is ready. */
export async function lockDown(): Promise<void> {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });

  const [files] = await Promise.all([readBuiltPage(), app.whenReady()]);
  protocol.handle(SCHEME, (request) => {
    const { body, ...init } = pageResponse(files, new URL(request.url).pathname.slice(1));
    return new Response(body as Uint8Array<ArrayBuffer>, init);
  });
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
}
