import { basename } from 'node:path';
import type { OutlineKind } from '#app/exchange/places.ts';
import type { Zone } from '#app/mission/mission.ts';
import { RefusalError } from '#app/refusal.ts';
import { quoted } from '../../dem/faults.ts';
import { plainWords, type Feature, type FeatureFile } from './features.ts';
import { isOfKind, nameOf, zoneKindOf } from './meanings.ts';

export interface Outline extends Feature {
  kind: Zone['kind'];
}

export interface SortedFeatures {
  /** The start and the goals, in the file's order. */
  points: Feature[];
  outlines: Outline[];
  notes: string[];
}

/** Such as `line 4 ("Gate")`. */
export function describeFeature(feature: Feature): string {
  const name = nameOf(feature);
  return name ? `${feature.where} (${quoted(name)})` : feature.where;
}

function isClosed({ shape, rings: [ring] }: Feature): boolean {
  const [first, last] = [ring[0], ring[ring.length - 1]];
  return shape === 'area' || (ring.length > 3 && first.x === last.x && first.y === last.y);
}

/** Points of a zone's kind are its corners, for as long as the kind stays and no other name comes. */
function withCornersJoined(features: Feature[]): Feature[] {
  const joined: Feature[] = [];
  let open: Feature | undefined;
  for (const feature of features) {
    const kind = feature.shape === 'point' ? zoneKindOf(feature) : undefined;
    if (
      open &&
      kind &&
      kind === zoneKindOf(open) &&
      ['', plainWords(nameOf(open))].includes(plainWords(nameOf(feature)))
    ) {
      open.rings[0].push(...feature.rings[0]);
    } else {
      open = kind && { ...feature, shape: 'area', rings: [[...feature.rings[0]]] };
      joined.push(open ?? feature);
    }
  }
  return joined;
}

/** Settles which shapes are goals and which are zones. An outline that names no kind is never guessed at. */
export function sortFeatures({ path, features }: FeatureFile, outlineKind?: OutlineKind): SortedFeatures {
  const shapes = features.filter((feature) => feature.rings.at(0)?.length && !isOfKind(feature, 'route'));
  const points: Feature[] = [];
  const outlines: Outline[] = [];
  const others: Feature[] = [];
  for (const feature of withCornersJoined(shapes)) {
    const kind = zoneKindOf(feature) ?? (isClosed(feature) ? outlineKind : 'none');
    if (kind === undefined) {
      const advice = 'Say which with --zone-kind keep-out, keep-in, slow or none';
      throw new RefusalError(
        'zone-kind-needed',
        `${basename(path)} does not say what kind of zone ${describeFeature(feature)} is. ${advice}.`,
      );
    }
    if (kind !== 'none') outlines.push({ ...feature, kind });
    else (feature.shape === 'point' ? points : others).push(feature);
  }

  const [line] = others;
  if (others.length === 1 && line.shape === 'line' && points.length + outlines.length === 0) {
    const corners = line.rings[0].map((point, index): Feature => ({
      shape: 'point',
      rings: [[point]],
      properties: {},
      where: `point ${index + 1} of ${line.where}`,
    }));
    return { points: corners, outlines, notes: ['It holds only a line, whose points became the goals.'] };
  }
  const more = others.length > 1 ? ` and ${others.length - 1} more` : '';
  const notes =
    others.length > 0 ? [`Left out, as neither goal nor zone: ${describeFeature(line)}${more}.`] : [];
  return { points, outlines, notes };
}
