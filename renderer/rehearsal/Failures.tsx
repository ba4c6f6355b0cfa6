import { Loader } from '@mantine/core';
import { Play } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { formatPoint } from '#app/format.ts';
import { mapToDem } from '#app/geometry/frames.ts';
import { useToScreen } from '../map/useSurface.ts';
import { useDocument } from '../state/document.ts';
import { OUTCOME_NAMES } from '../text/names.ts';
import { failureSites, type FailureSite } from './failureSites.ts';
import { useIsStale, useRehearsals, watchRun } from './rehearsal.ts';

interface Site extends FailureSite {
  causes: string;
  /** Which of its runs is on screen, or -1. */
  watchedIndex: number;
  isAwaited: boolean;
  watchNext: () => void;
}

function useSites(): Site[] {
  const { batch, watched, awaited } = useRehearsals();
  const sites = useMemo(() => failureSites(batch?.runs ?? []), [batch]);
  if (!batch) return [];
  return sites.map(({ at, runs }) => {
    const watchedIndex = runs.findIndex(
      ({ seed }) => watched?.setup === batch.setup && seed === watched.seed,
    );
    return {
      at,
      runs,
      causes: [...new Set(runs.map(({ outcome }) => OUTCOME_NAMES[outcome]))].join(', '),
      watchedIndex,
      isAwaited: runs.some(({ seed }) => seed === awaited?.seed),
      watchNext: () => void watchRun(runs[(watchedIndex + 1) % runs.length].seed, batch.setup),
    };
  });
}

/** Pressing a row again and again walks through the runs that failed there. */
export function FailureList(): ReactElement | null {
  const sites = useSites();
  const frame = useDocument(({ terrain }) => terrain.frame);
  if (sites.length === 0) return null;
  return (
    <div className="tally failures" role="group" aria-label="Failures">
      <h3>
        Where it failed <span className="dim">click to watch</span>
      </h3>
      {sites.map(({ at, runs, causes, watchedIndex, isAwaited, watchNext }) => (
        <button key={runs[0].seed} type="button" aria-pressed={watchedIndex >= 0} onClick={watchNext}>
          <span className="failure-badge">{runs.length}</span>
          <span>
            {causes}
            <span className="note">
              at {formatPoint(mapToDem(frame, at), frame)}
              {watchedIndex >= 0 && runs.length > 1 && ` · ${watchedIndex + 1} of ${runs.length}`}
            </span>
          </span>
          {isAwaited ? <Loader size={13} /> : <Play size={13} />}
        </button>
      ))}
    </div>
  );
}

function Marker({ site, isStale }: { site: Site; isStale: boolean }): ReactElement | null {
  const place = useToScreen()(site.at);
  if (!place) return null;
  const label = `${site.runs.length} failed here: ${site.causes}`;
  return (
    <div className="pin" style={{ left: place[0], top: place[1] }} data-stale={isStale}>
      <button
        type="button"
        className="failure-badge"
        aria-label={label}
        title={`${label}. Click to watch.`}
        onClick={site.watchNext}
      >
        {site.runs.length}
      </button>
    </div>
  );
}

export function FailureMarkers(): ReactElement[] {
  const isStale = useIsStale(useRehearsals(({ batch }) => batch?.setup));
  // The worst site is drawn last, and so lies on top.
  return useSites()
    .toReversed()
    .map((site) => <Marker key={site.runs[0].seed} site={site} isStale={isStale} />);
}
