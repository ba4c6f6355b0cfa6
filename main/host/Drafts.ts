import { readdir, rm, stat } from 'node:fs/promises';
import { uptime } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { MISSION_EXTENSION, type Draft, type OpenedFile } from '#app/host/calls.ts';
import { restoreMission, storeMission } from '#app/mission/restoreMission.ts';
import { readJson, writeJson } from '#simulator/node/files.ts';

const ENDING = '.json';
const fileSchema = z.object({ pid: z.int().positive(), path: z.string().nullable(), mission: z.unknown() });

/** The drafts that this process's own pages are still keeping. A server has several pages. */
const inUse = new Set<string>();

/** After a restart of the machine, the number may be another program's. */
function isRunning(pid: number, sinceMs: number): boolean {
  try {
    return sinceMs > Date.now() - 1000 * uptime() && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A file that was saved after the draft holds newer work, which saving the draft must not replace unasked. */
async function mayReplace(path: string, sinceMs: number): Promise<boolean> {
  const file = await stat(path).catch(() => undefined);
  return path.toLowerCase().endsWith(MISSION_EXTENSION) && file !== undefined && file.mtimeMs <= sinceMs;
}

/** Autosaved copies of unsaved missions, for one page. They lie apart, and never touch a mission's own file. */
export class Drafts {
  private readonly own = new Set<string>();

  constructor(private readonly folder: string) {}

  async keep(id: string, draft: Pick<OpenedFile, 'mission' | 'path'> | null): Promise<null> {
    const file = join(this.folder, id + ENDING);
    this.own.add(id);
    inUse.add(id);
    if (draft)
      await writeJson(file, { pid: process.pid, path: draft.path, mission: storeMission(draft.mission) });
    else await rm(file, { force: true });
    return null;
  }

  /** One that cannot be read, such as a newer Footfall's, stays where it is. */
  async findOrphans(): Promise<Draft[]> {
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => name.endsWith(ENDING));
    const drafts = await Promise.all(names.map((name) => this.readOrphan(name).catch(() => undefined)));
    return drafts.filter((draft) => draft !== undefined).sort((a, b) => b.keptAt.localeCompare(a.keptAt));
  }

  /** The page has gone, and whatever it left may be recovered. */
  release(): void {
    for (const id of this.own) inUse.delete(id);
  }

  private async readOrphan(name: string): Promise<Draft | undefined> {
    const [file, id] = [join(this.folder, name), z.uuid().parse(basename(name, ENDING))];
    const { mtime, mtimeMs } = await stat(file);
    const { pid, path, mission } = fileSchema.parse(await readJson(file, 'invalid-mission'));
    if (pid === process.pid ? inUse.has(id) : isRunning(pid, mtimeMs)) return undefined;
    return {
      id,
      keptAt: mtime.toISOString(),
      mission: restoreMission(mission, name),
      path: path !== null && (await mayReplace(path, mtimeMs)) ? path : null,
      isUnsaved: true,
    };
  }
}
