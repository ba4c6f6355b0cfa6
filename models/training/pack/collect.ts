import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runJobs } from '#simulator/node/workerPool.ts';
import type { LegRecord } from './collectLegs.ts';
import { ROUTES_PER_MAP, type RouteRecord } from './collectRoutes.ts';
import { keptPath, readKept, sized, type Progress, type Workshop } from './workshop.ts';

/** 396 maps of 120 are the paper's 47,520 executions. */
const MAPS = 396;
const LEGS_PER_MAP = 120;
/** One for each split. Below that size, each map holds fewer records instead. */
const LEAST_MAPS = 3;
const LEAST_PER_MAP = 4;

interface RecordOf {
  legs: LegRecord;
  routes: RouteRecord;
}
export type DataKind = keyof RecordOf;

export interface CollectionJob {
  workshop: Workshop;
  kind: DataKind;
  mapIndex: number;
  count: number;
}

/** Shard `index`, counted from 1, of `count`. */
export interface Shard {
  index: number;
  count: number;
}

export function mapIndices(workshop: Workshop): number[] {
  return Array.from({ length: sized(workshop, MAPS, LEAST_MAPS) }, (_, index) => index);
}

export function dataName(kind: DataKind, mapIndex: number): string {
  return join(kind, String(mapIndex));
}

/** The pack that routes are collected with. */
export function interimFolder({ folder }: Workshop): string {
  return join(folder, 'interim');
}

/**
 * Collects what is still missing, one file for each map. A map's records depend on the job and its index alone,
 * so they are the same however the work is sharded or interrupted.
 */
export async function collect(
  workshop: Workshop,
  kind: DataKind,
  onProgress: Progress,
  shard?: Shard,
): Promise<void> {
  const all = mapIndices(workshop);
  const perMap = kind === 'legs' ? LEGS_PER_MAP : ROUTES_PER_MAP;
  const count = sized({ size: Math.min(1, (workshop.size * MAPS) / LEAST_MAPS) }, perMap, LEAST_PER_MAP);
  const mine = all.filter((mapIndex) => !shard || mapIndex % shard.count === shard.index - 1);
  const jobs: CollectionJob[] = mine
    .filter((mapIndex) => !existsSync(keptPath(workshop.folder, dataName(kind, mapIndex))))
    .map((mapIndex) => ({ workshop, kind, mapIndex, count }));
  let done = mine.length - jobs.length;
  await runJobs('collect', import.meta.url, jobs, {
    onResult: () => onProgress(`Collecting ${kind}: map ${++done} of ${mine.length}`),
  });
}

/** By map. */
export async function readCollected<Kind extends DataKind>(
  workshop: Workshop,
  kind: Kind,
): Promise<RecordOf[Kind][][]> {
  const records: RecordOf[Kind][][] = [];
  for (const mapIndex of mapIndices(workshop))
    records.push(await readKept(workshop.folder, dataName(kind, mapIndex)));
  return records;
}
