import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { hasShared, sharedPath } from '#app/testing/sharedFiles.ts';
import { ROOT } from '#main/launch/bundlePage.ts';
import { SANDBOX_FLAGS } from '#main/launch/findElectron.ts';
import { tiffBytes } from '#planner-worker/testing/writeTiff.ts';
import { SOFTWARE_WEBGL } from './Footfall.ts';

/** Outside the checkout, so that nothing can be found in its node_modules. */
let folder: string;
let env: NodeJS.ProcessEnv;

test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'footfall installed '));
  env = { ...process.env, FOOTFALL_LOGS: join(folder, 'logs') };
  writeFileSync(join(folder, 'yard.tif'), tiffBytes({ width: 80, height: 60 }));
  const mission = {
    terrain: { kind: 'file', path: 'yard.tif' },
    start: { x: 2, y: 3 },
    goals: [{ x: 6, y: 3 }],
  };
  writeFileSync(
    join(folder, 'yard.footfall'),
    JSON.stringify({ format: 'footfall-mission', version: 1, ...mission }),
  );
});
test.afterEach(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

function run(program: string, args: string[], cwd = ROOT) {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

function answerOf([program, ...first]: string[], ...args: string[]) {
  const { stdout, stderr } = spawnSync(program, [...first, ...args, '--json'], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
  expect(stdout, stderr).toMatch(/^\{/);
  return JSON.parse(stdout);
}

/** It is koffi that finds no such library, so koffi has loaded. */
function expectKoffi(bridge: string[]) {
  expect(answerOf(bridge, '--library', 'no-such-library')).toMatchObject({ reason: 'missing-library' });
}

/** Between them these load the shipped models, a worker thread, and every binary that a build carries. */
function expectCommandLine(footfall: string[]) {
  const plan = answerOf(footfall, 'plan', 'yard.footfall');
  expect(plan).toMatchObject({ status: 'planned', pack: 'blind' });
  expect(plan.lengthM).toBeCloseTo(4, 0);
  expect(answerOf(footfall, 'simulate', 'yard.footfall').runs).toMatchObject([{ outcome: 'arrived' }]);
  expectKoffi([...footfall, 'bridge']);
  if (hasShared)
    expect(answerOf(footfall, 'inspect', sharedPath('dem/formats/lerc_nan.tif')).noDataCells).toBeGreaterThan(
      0,
    );
}

test.describe('installed', { tag: '@installed' }, () => {
  test.skip(process.platform !== 'linux', 'builds the Linux app');

  test('the Linux app plans a mission from another folder', async () => {
    const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH;
    const settings = [`-c.directories.output=${folder}`, ...(runtime ? [`-c.electronDist=${runtime}`] : [])];
    run('npm', ['run', '-s', 'dist', '--', '--dir', ...settings]);
    const app = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('-unpacked'))!,
    );
    const executable = join(app, 'footfall-desktop');
    expect(readdirSync(join(app, 'resources/node_modules/onnxruntime-node/bin/napi-v6'))).toEqual(['linux']);
    expect(readFileSync(join(app, 'resources/NOTICES.txt'), 'utf8')).toMatch(/^three \d.*MIT/m);

    const flags = [
      ...SANDBOX_FLAGS,
      ...SOFTWARE_WEBGL,
      '--disable-background-networking',
      '--user-data-dir=profile',
    ];
    // Its fuses must turn away --inspect and NODE_OPTIONS, so the test reaches the page by Chromium's own port.
    const child = spawn(executable, ['--inspect=0', '--remote-debugging-port=0', ...flags, 'yard.footfall'], {
      cwd: folder,
      env: { ...env, NODE_OPTIONS: '--require=no-such-module' },
    });
    const exited = once(child, 'exit');
    try {
      let printed = '';
      child.stderr.on('data', (text) => (printed += text));
      await expect.poll(() => printed).toMatch(/DevTools listening on \S+\n/);
      const browser = await chromium.connectOverCDP(/DevTools listening on (\S+)/.exec(printed)![1]);
      const [context] = browser.contexts();
      const page = context.pages().at(0) ?? (await context.waitForEvent('page'));
      await expect(page.getByRole('region', { name: 'Totals' })).toContainText(/Length\s*4\.\d m/);
      expect(printed).not.toContain('Debugger listening');

      await test.step('the link starts as a process of its own, and reaches an emulated robot', async () => {
        await page.getByRole('radiogroup', { name: 'Mode' }).getByText('Drive').click();
        await page.getByRole('button', { name: 'Start an emulated Go2' }).click();
        await expect(page.getByRole('button', { name: 'Start…' })).toBeEnabled();
      });
    } finally {
      child.kill('SIGKILL');
      await exited;
    }

    env.ELECTRON_RUN_AS_NODE = '1';
    expectCommandLine([executable, join(app, 'resources/app.asar/out/footfall.js')]);
  });

  test('the package from npm pack plans', () => {
    const tarball = run('npm', ['pack', '--silent', '--pack-destination', folder]);
    run('npm', ['install', '--global', '--prefer-offline', '--prefix', folder, `./${tarball}`], folder);
    expectCommandLine([join(folder, 'bin/footfall')]);
  });

  // It installs the last commit, by way of all the tools that build it, and so takes longer than the rest together.
  test('an install from a git URL plans', { tag: '@git' }, () => {
    run('npm', ['install', '--global', '--prefer-offline', '--prefix', folder, `git+file://${ROOT}`], folder);
    expect(answerOf([join(folder, 'bin/footfall')], 'plan', 'yard.footfall').status).toBe('planned');
  });

  test("the bridge runs alone, and carries the robot's own binary", () => {
    run('tar', ['-xzf', run('npm', ['run', '-s', 'pack-bridge', '--', folder])], folder);
    expectKoffi(['node', 'footfall-bridge/footfall-bridge.js']);
    const forRobot = readdirSync(join(folder, 'footfall-bridge/node_modules/@koromix/koffi-linux-arm64'));
    expect(forRobot).toContain('linux_arm64');
  });
});
