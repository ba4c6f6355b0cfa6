import { join } from 'node:path';
import { _electron, expect, type ElectronApplication, type Locator, type Page } from '@playwright/test';
import axe from 'axe-core';
import { ROOT } from '#main/launch/bundlePage.ts';
import { SANDBOX_FLAGS } from '#main/launch/findElectron.ts';

export const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const AIMING_ROUNDS = 5;
/** A guard against hangs only, with room for WebGL in software on a busy machine. */
const ACTION_LIMIT_MS = 90_000;

export async function centreOf(locator: Locator): Promise<[number, number]> {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

/** The running desktop app, as an operator handles it. */
export class Footfall {
  /** Errors that the page logged or threw, breaches of its content policy among them. */
  readonly errors: string[] = [];
  readonly electron: ElectronApplication;
  readonly page: Page;

  private constructor(electron: ElectronApplication, page: Page) {
    this.electron = electron;
    this.page = page;
    page.setDefaultTimeout(ACTION_LIMIT_MS);
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** Instances that share a folder share a profile. */
  static commandLine(folder: string, ...files: string[]) {
    const profile = `--user-data-dir=${join(folder, 'profile')}`;
    const flags = [...SANDBOX_FLAGS, ...SOFTWARE_WEBGL, '--disable-background-networking', profile];
    return [ROOT, ...flags, ...files];
  }

  static async launch(folder: string, ...files: string[]) {
    const env = { ...process.env, FOOTFALL_LOGS: join(folder, 'logs') };
    const electron = await _electron.launch({ args: Footfall.commandLine(folder, ...files), env });
    const app = new Footfall(electron, await electron.firstWindow());
    await app.resize(1366, 768);
    return app;
  }

  async quit() {
    await this.electron
      .evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.destroy())
      .catch(() => undefined);
    await this.electron.close();
  }

  async resize(width: number, height: number) {
    await this.page.setViewportSize({ width, height });
  }

  plannerPid() {
    return this.electron.evaluate(
      ({ app }) => app.getAppMetrics().find(({ name }) => name === 'Footfall planner')?.pid,
    );
  }

  async chooseMode(name: string) {
    await this.page.getByRole('radiogroup', { name: 'Mode' }).getByText(name).click();
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name: string) {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  region(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  get map() {
    return this.page.getByRole('application', { name: 'Terrain view' });
  }

  get route() {
    return this.page.getByRole('img', { name: 'Route', exact: true });
  }

  async type(name: string, text: string) {
    await this.field(name).fill(text);
    await this.field(name).press('Enter');
  }

  /** The only thing stubbed: what the next native file dialog answers. */
  async answerFileDialogs(path: string) {
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, path);
  }

  async chooseCommand(menu: string, name: string) {
    await this.page.getByRole('navigation', { name: 'Menus' }).getByRole('button', { name: menu }).click();
    await this.page.getByRole('menuitem', { name, exact: true }).click();
  }

  async chooseFile(button: string, path: string) {
    await this.answerFileDialogs(path);
    await this.button(button).click();
  }

  /** As from a file manager. */
  async drop(path: string) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }

  /** Waits until everything on screen answers the mission, and gives the totals. */
  async planned() {
    await this.settled();
    await expect(this.region('Totals')).toHaveAttribute('aria-busy', 'false');
    return this.region('Totals').innerText();
  }

  async settled() {
    await expect(this.page.getByRole('status', { name: 'Planner' })).toHaveText('Plan is current');
  }

  /** Finds the pixel over a position as a person would, by moving the pointer and reading the read-out. */
  async aimAt(x: number, y: number): Promise<[number, number]> {
    const box = (await this.map.boundingBox())!;
    const read = async (px: number, py: number) => {
      await this.page.mouse.move(px, py);
      const text = await this.page.getByRole('group', { name: 'Cursor read-out' }).innerText();
      return text.split(',').map(parseFloat);
    };
    let [px, py] = [box.x + box.width / 2, box.y + box.height / 2];
    const [centreX] = await read(px, py);
    const pxPerUnit = 50 / ((await read(px + 50, py))[0] - centreX);
    for (let round = 0; round < AIMING_ROUNDS; round++) {
      const [atX, atY] = await read(px, py);
      // The first step is short, lest perspective carry the pointer off the map.
      const gain = pxPerUnit * (round === 0 ? 0.7 : 1);
      [px, py] = [px + gain * (x - atX), py - gain * (y - atY)];
    }
    return [px, py];
  }

  async clickGround(x: number, y: number) {
    await this.page.mouse.click(...(await this.aimAt(x, y)));
  }

  async drag(from: [number, number], to: [number, number]) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  async dragSlider(name: string, byPx: number) {
    const [x, y] = await centreOf(this.page.getByRole('slider', { name }));
    await this.drag([x, y], [x + byPx, y]);
  }

  /** What axe-core rates as serious or critical on the screen as it is. */
  async accessibilityFaults() {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    // Preloading fetches the stylesheets anew, which only rules that do not apply here need.
    const options = { preload: false, resultTypes: ['violations'] };
    const { violations } = await this.page.evaluate((given) => window.axe.run(given), options);
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
  }

  /** Fails unless an action changes the picture of the terrain. */
  async expectRedraw(action: () => Promise<void>) {
    const picture = async () => {
      const clip = (await this.map.boundingBox())!;
      return (await this.page.screenshot({ clip })).toString('base64');
    };
    const before = await picture();
    await action();
    await this.settled();
    await expect.poll(async () => (await picture()) !== before).toBe(true);
  }
}
