import { create } from 'zustand';
import { EXPORT_FORMATS } from '#app/exchange/exports.ts';
import { askPlanner } from '../connection/connection.ts';
import { getDocument } from '../state/document.ts';
import { chooseAndWrite, workingFolder } from '../state/fileActions.ts';
import { folderOf, toFileName } from '../text/paths.ts';
import type { Offer } from './offers.ts';

interface Exporting {
  isOpen: boolean;
  /** The name of an offer. */
  chosen: string | null;
  isWorking: boolean;
  /** The last file written, whose folder is suggested for the next. */
  lastPath: string | null;
  outcome: { isFault: boolean; text: string } | null;
}

export const useExporting = create<Exporting>(() => ({
  isOpen: false,
  chosen: null,
  isWorking: false,
  lastPath: null,
  outcome: null,
}));

export function openExport(): void {
  useExporting.setState({ isOpen: true, outcome: null });
}

export function closeExport(): void {
  useExporting.setState({ isOpen: false });
}

export async function exportOffer({ request, tag }: Offer): Promise<void> {
  const { mission } = getDocument();
  const { lastPath } = useExporting.getState();
  const format = 'format' in request ? request.format : 'geotiff';
  const name = `${toFileName(mission.name)}${tag}.${EXPORT_FORMATS[format].suffixes[0]}`;
  await chooseAndWrite(
    format,
    (lastPath === null ? workingFolder() : folderOf(lastPath)) + name,
    async (path, mode) => {
      useExporting.setState({ isWorking: true, outcome: null });
      const answer = await ('format' in request
        ? askPlanner('exportPlan', mission, request, path, mode)
        : askPlanner('exportLayer', mission, request, path, mode));
      useExporting.setState({ isWorking: false });
      if (answer.status !== 'ok') {
        const text =
          answer.status === 'refused'
            ? answer.message
            : 'The mission changed meanwhile, so nothing was written.';
        // The operator may have closed the dialog while waiting.
        useExporting.setState({ isOpen: true, outcome: { isFault: true, text } });
        return undefined;
      }
      if (answer.value === 'saved')
        useExporting.setState({ lastPath: path, outcome: { isFault: false, text: `Wrote ${path}` } });
      return answer.value;
    },
  );
}
