import { join } from 'node:path';
import { printProgress } from '#main/cli/report.ts';
import type { Measurements } from '#models/training/controller/card.ts';
import type { CourseName } from '#models/training/controller/courses.ts';
import { SHIPPED_CONTROLLERS, type ShippedController } from '#simulator/controller/shipped.ts';
import { runJobs } from '#simulator/node/workerPool.ts';
import type { Figures } from './benchmark.ts';

const PUBLISHED_FOLDER = join(import.meta.dirname, '../../shared/controllers');
const PUBLISHED = ['robot_lab', 'rough235', 'cts'];
/** The published policy of the same kind: without a height scan, and with one. */
const PEERS: Record<ShippedController, string> = { blind: 'robot_lab', perceptive: 'rough235' };

/** Our two controllers and the three published ones, on the same courses from the same starts. */
export async function run(): Promise<Figures> {
  const names = [...PUBLISHED, ...SHIPPED_CONTROLLERS];
  const jobs = [...PUBLISHED.map((name) => join(PUBLISHED_FOLDER, name)), ...SHIPPED_CONTROLLERS];
  const results = await runJobs<Measurements>('controllers', import.meta.url, jobs, {
    onResult: (_, index) => printProgress(`Measured ${names[index]}`),
  });
  const of = (name: string): Measurements => results[names.indexOf(name)];

  const behind = SHIPPED_CONTROLLERS.flatMap((name) =>
    Object.entries(of(name).limits).filter(
      ([course, limit]) => limit < of(PEERS[name]).limits[course as CourseName],
    ),
  );
  const details = names.flatMap((name) => {
    const { limits, hills, handling } = of(name);
    return Object.entries({ ...limits, ...hills, ...handling }).map(
      ([key, value]) => [`${name}.${key}`, value] as const,
    );
  });
  return {
    limitsBehindPeer: behind.length,
    worstContactRate: Math.max(...SHIPPED_CONTROLLERS.map((name) => of(name).hills.contactRate)),
    ...Object.fromEntries(details),
  };
}
