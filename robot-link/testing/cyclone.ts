import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { onTestFinished, vi } from 'vitest';
import { loadDdsc } from '../dds/libddsc.ts';
import { openDds } from '../dds/openDds.ts';

const IS_FULL_CI = Boolean(process.env.CI) && process.env.FOOTFALL_FULL_CI === '1';

function need(context, isThere, what) {
  if (!isThere && IS_FULL_CI) throw new Error(`The full CI needs ${what}.`);
  context.skip(!isThere, `needs ${what}`);
}

export function needLibddsc(context) {
  let isThere = true;
  try {
    loadDdsc();
  } catch {
    isThere = false;
  }
  need(context, isThere, 'libddsc (apt install cyclonedds-dev)');
}

export function needIdlc(context) {
  needLibddsc(context);
  const isThere = ['idlc', 'cc'].every((program) => !spawnSync(program, ['-v']).error);
  need(context, isThere, 'idlc and a C compiler (apt install cyclonedds-tools gcc libc6-dev)');
}

/** Never a robot's domain. Each test file has a block of ten to itself, since files run side by side. */
export function testDomain(block) {
  return 10 * block + randomInt(10);
}

/** A place in a domain on loopback, for one test. */
export function ddsForTest(domain) {
  const dds = openDds({ domain });
  onTestFinished(() => dds.close());
  return dds;
}

/** Waits in real time, for as long as a loaded machine may need. */
export function eventually(condition) {
  return vi.waitUntil(condition, { timeout: 90_000, interval: 20 });
}
