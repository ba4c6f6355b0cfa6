import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { startServer } from './startServer.ts';
import { connectPage } from './testing/connectPage.ts';

// Watched, not replaced: the tests need the planner's process in order to kill it.
vi.mock('node:child_process', { spy: true });

const folder = mkdtempSync(join(tmpdir(), 'footfall-server-'));
const mission = { terrain: { kind: 'sample', id: 'any' } };
let server;

beforeAll(async () => {
  server = await startServer(0, null);
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

async function statusOf(url, headers = {}) {
  const [response] = await once(get(url, { headers }), 'response');
  response.resume();
  return response.statusCode;
}

describe('who is let in', () => {
  it('serves the page on loopback, under a content policy without eval or inline code', async () => {
    expect(new URL(server.url).hostname).toBe('127.0.0.1');
    const response = await fetch(server.url);
    expect(await response.text()).toContain('page.js');
    expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
    expect(response.headers.get('content-security-policy')).not.toContain('unsafe');
    expect(await statusOf(`${server.url}page.js`)).toBe(200);
    expect(await statusOf(`${server.url}package.json`)).toBe(404);
  });

  it('wants the token for the page and for the socket', async () => {
    const wrong = server.url.replace(/.\/$/, 'x/');
    expect(await statusOf(wrong)).toBe(403);
    expect(await statusOf(new URL('/', server.url))).toBe(403);
    await expect(connectPage(wrong)).rejects.toThrow('403');
  });

  it('turns away another origin, or none, even with the token', async () => {
    await expect(connectPage(server.url, { origin: 'http://127.0.0.1:1' })).rejects.toThrow('403');
    await expect(connectPage(server.url, {})).rejects.toThrow('403');
  });

  it('turns away a foreign host name, but not a tunnel on another port', async () => {
    expect(await statusOf(server.url, { host: 'footfall.invalid' })).toBe(403);
    expect(await statusOf(server.url, { host: 'localhost:9000' })).toBe(200);
  });

  it('names a port that is taken', async () => {
    await expect(startServer(Number(new URL(server.url).port), null)).rejects.toThrow(
      'another program is using it',
    );
  });
});

describe('calls', () => {
  it('refuses bad arguments and unknown calls, and goes on answering', async () => {
    const { host, link } = await connectPage(server.url);
    link.post({ peer: 'host', message: null });
    expect(await host.openFile(7)).toMatchObject({ status: 'refused', reason: 'invalid-input' });
    expect(await host.saveMission('a.footfall', { ...mission, goals: 'none' }, 'replace')).toMatchObject({
      message: expect.stringContaining('goals'),
    });
    await expect(host.$call('constructor')).rejects.toThrow('not found');
    expect(await host.launchPath()).toEqual({ status: 'ok', value: null });
  });

  it('closes only the connection that sends something other than a message', async () => {
    const [bad, good] = await Promise.all([connectPage(server.url), connectPage(server.url)]);
    bad.socket.send('hello');
    expect((await once(bad.socket, 'close'))[0]).toBe(1007);
    expect((await good.host.launchPath()).status).toBe('ok');
  });

  it('saves, lists and reopens a mission, and replaces a file only when told to', async () => {
    const { host } = await connectPage(server.url);
    const path = join(folder, 'a.footfall');
    mkdirSync(join(folder, 'maps'));
    expect((await host.saveMission(path, { ...mission, name: 'First' }, 'keep-existing')).value).toBe(
      'saved',
    );
    expect((await host.saveMission(path, { ...mission, name: 'Second' }, 'keep-existing')).value).toBe(
      'exists',
    );
    expect((await host.openFile(path)).value).toMatchObject({ path, mission: { name: 'First' } });
    expect((await host.listFolder(folder)).value.entries).toEqual([
      { name: 'maps', isFolder: true },
      { name: 'a.footfall', isFolder: false },
    ]);
  });

  it('never saves over a DEM', async () => {
    const { host } = await connectPage(server.url);
    const path = join(folder, 'maps.tif');
    writeFileSync(path, 'heights');
    await host.openFile(path);
    expect((await host.saveMission(path, mission, 'replace')).status).toBe('refused');
    expect(readFileSync(path, 'utf8')).toBe('heights');
  });
});

it('brings a killed planner back with the same answers, and ends it with its page', async () => {
  const { host, planner, states, socket } = await connectPage(server.url);
  const newestProcess = () => vi.mocked(fork).mock.results.at(-1)!.value;
  await host.startPlanner();
  const { samples } = (await planner.catalogue()).value;
  const sample = (await planner.sampleMission(samples[0].id)).value;
  expect((await planner.terrain(sample.terrain)).value.heightsM).toBeInstanceOf(Float32Array);
  expect(await planner.plan({ ...sample, goals: 3 })).toMatchObject({ reason: 'invalid-input' });
  const before = (await planner.plan(sample)).value.route;

  newestProcess().kill('SIGKILL');
  await expect.poll(() => states, { timeout: 60_000 }).toEqual(['running', 'restarting', 'running']);
  expect((await planner.plan(sample)).value.route).toEqual(before);

  socket.close();
  expect((await once(newestProcess(), 'exit'))[0]).toBe(0);
});
