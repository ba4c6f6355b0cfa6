import { z } from 'zod';
import { remembered } from './remembered.ts';
import { MAP_LAYERS, useView } from './view.ts';

export const PANELS = ['left', 'right', 'below'] as const;
export type Panel = (typeof PANELS)[number];

const shownSchema = z.object({
  layer: z.enum(MAP_LAYERS),
  showsIsochrones: z.boolean(),
  showsCandidates: z.boolean(),
});

/** How the operator has arranged the window. It holds for every mission. */
export const useLayout = remembered(
  'layout',
  z.object({
    hidden: z.array(z.enum(PANELS)).default([]),
    /** Sections, by their titles. */
    folded: z.array(z.string()).default([]),
    shown: shownSchema.optional(),
  }),
);

function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

export function togglePanel(panel: Panel): void {
  useLayout.setState(({ hidden }) => ({ hidden: toggled(hidden, panel) }));
}

export function toggleSection(title: string): void {
  useLayout.setState(({ folded }) => ({ folded: toggled(folded, title) }));
}

/** Brings a section of the left panel into view, for a command whose result is shown there. */
export function revealSection(title: string): void {
  useLayout.setState(({ hidden, folded }) => ({
    hidden: hidden.filter((panel) => panel !== 'left'),
    folded: folded.filter((other) => other !== title),
  }));
}

export function resetLayout(): void {
  useLayout.setState({ hidden: [], folded: [] });
}

/** Shows the map's layers as they were last left, and remembers each change. */
export function followLayers(): void {
  useView.setState({ ...useLayout.getState().shown });
  useView.subscribe((view) => useLayout.setState({ shown: shownSchema.parse(view) }));
}
