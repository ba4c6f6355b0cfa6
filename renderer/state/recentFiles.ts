import { z } from 'zod';
import { remembered } from './remembered.ts';

const MOST_RECENT = 6;

/** Missions and DEMs, the latest first. */
export const useRecentFiles = remembered('recent', z.object({ paths: z.array(z.string()).default([]) }));

export function noteRecent(path: string): void {
  useRecentFiles.setState(({ paths }) => ({ paths: [...new Set([path, ...paths])].slice(0, MOST_RECENT) }));
}
