import { scaleLinear, type ScaleLinear } from 'd3-scale';
import simplify from 'simplify-js';
import { markup, type Markup } from '../markup.ts';

/** No eye sees a line move by less, so a route of any length makes a small file. */
const TOLERANCE_PX = 0.25;

export type Scale = ScaleLinear<number, number>;

export interface Pixel {
  x: number;
  y: number;
}

export function px(value: number): number {
  return Number(value.toFixed(1));
}

export function pointsOf(pixels: Pixel[]): string {
  return simplify(pixels, TOLERANCE_PX)
    .map(({ x, y }) => `${px(x)},${px(y)}`)
    .join(' ');
}

export function line(look: string, pixels: Pixel[]): Markup {
  return markup`<polyline class="${look}" points="${pointsOf(pixels)}"/>`;
}

/** Spans the values, and at least `leastSpan`, so that a flat line is not drawn as a rough one. */
export function scaleOver(values: number[], leastSpan: number, range: number[]): Scale {
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((one, other) => pick(one, other)));
  const padding = Math.max(0.06 * (high - low), (leastSpan - (high - low)) / 2);
  return scaleLinear([low - padding, high + padding], range);
}

function ticksOf(scale: Scale, count: number): { at: number; text: string }[] {
  const format = scale.tickFormat(count, 'f');
  return scale.ticks(count).map((value) => ({ at: px(scale(value)), text: format(value) }));
}

/** Rules across the plot, with their values at its left and the title above it. */
export function rulesAcross(y: Scale, x: Scale, title: string, count = 4): Markup {
  const [left, right] = x.range();
  const rules = ticksOf(y, count).map(
    ({ at, text }) =>
      markup`<path class="rule" d="M${left} ${at}H${right}"/><text x="${left - 12}" y="${at + 4}" text-anchor="end">${text}</text>`,
  );
  return markup`${rules}<text class="title" x="${left}" y="${y.range()[1] - 8}">${title}</text>`;
}

export function axisBelow(x: Scale, baseline: number, title: string, count = 8): Markup {
  const [left, right] = x.range();
  const ticks = ticksOf(x, count).map(
    ({ at, text }) =>
      markup`<path class="axis" d="M${at} ${baseline}v4"/><text x="${at}" y="${baseline + 16}" text-anchor="middle">${text}</text>`,
  );
  return markup`<path class="axis" d="M${left} ${baseline}H${right}"/>${ticks}<text class="title" x="${right}" y="${baseline + 32}" text-anchor="end">${title}</text>`;
}

export function badge({ x, y }: Pixel, text: string): Markup {
  return markup`<g class="badge" transform="translate(${px(x)} ${px(y)})"><circle r="9"/><text y="4">${text}</text></g>`;
}

export function noReturnMark({ x, y }: Pixel): Markup {
  return markup`<path class="no-return" d="M${px(x)} ${px(y - 7)}l7 7l-7 7l-7 -7z"/>`;
}

export function failureMark({ x, y }: Pixel): Markup {
  const cross = `M${px(x - 4)} ${px(y - 4)}l8 8m0 -8l-8 8`;
  return markup`<path class="casing" d="${cross}"/><path class="failure" d="${cross}"/>`;
}

/** An entry of a legend, whose mark is drawn in a box of 22 by 16. */
export function key(mark: Markup, name: string): Markup {
  return markup`<li><svg viewBox="0 0 22 16" aria-hidden="true">${mark}</svg>${name}</li>`;
}

export const KEY_CENTRE: Pixel = { x: 11, y: 8 };

export function lineKey(look: string, name: string): Markup {
  return key(markup`<path class="${look}" d="M2 8H20"/>`, name);
}
