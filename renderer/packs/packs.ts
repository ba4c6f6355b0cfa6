import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { isShippedPack, SHIPPED_PACKS } from '#app/mission/mission.ts';
import type { PackCard } from '#app/planner/packCard.ts';
import { askPlanner } from '../connection/connection.ts';
import { useDocument } from '../state/document.ts';
import { editMission } from '../state/edits.ts';
import { fileName } from '../text/paths.ts';

/** The folders that have been used since the page opened, so that one can be gone back to or compared. */
const useFolders = create<{ folders: string[] }>(() => ({ folders: [] }));

export function choosePack(pack: string): void {
  editMission((mission) => {
    useFolders.setState(({ folders }) => ({ folders: [...folders, mission.pack, pack] }));
    return { pack };
  });
}

export function usePackChoices(): string[] {
  const inUse = useDocument(({ mission }) => mission.pack);
  return [...new Set([...SHIPPED_PACKS, ...useFolders(({ folders }) => folders), inUse])];
}

export function packLabel(pack: string): string {
  return isShippedPack(pack) ? pack : `${fileName(pack)}/`;
}

/** The card of the mission's pack, or of another. Nothing while it is read, or if it cannot be: the plan's refusal says why. */
export function usePackCard(other?: string): PackCard | undefined {
  const pack = useDocument(({ mission }) => other ?? mission.pack);
  const [known, setKnown] = useState<{ pack: string; card: PackCard }>();
  useEffect(() => {
    void askPlanner('packCard', pack).then((answer) => {
      if (answer.status === 'ok') setKnown({ pack, card: answer.value });
    });
  }, [pack]);
  return known?.pack === pack ? known.card : undefined;
}
