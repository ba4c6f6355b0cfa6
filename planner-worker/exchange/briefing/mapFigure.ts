import { scaleLinear } from 'd3-scale';
import { demToMap, mapToDem, type MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { columnXM, rowYM } from '#app/terrain/heightGrid.ts';
import { markup, type Markup } from '../markup.ts';
import { markedHalts, stretchesOf } from '../write/journey.ts';
import type { Briefing } from './briefing.ts';
import {
  badge,
  failureMark,
  key,
  KEY_CENTRE,
  line,
  lineKey,
  noReturnMark,
  pointsOf,
  px,
  type Pixel,
} from './drawing.ts';
import { groundPicture, type MapView } from './groundPicture.ts';

/** The most room that the ground may take, and the margins for its coordinates. */
const ROOM = { width: 690, height: 540, left: 22, below: 20 };
/** Pixels of the picture to one of the drawing, for print. */
const SHARPNESS = 1.5;
const LEAST_MARGIN_M = 5;

/** The route with the ground around it. On a large map that is a small part. */
function viewOf({ terrain, plan }: Briefing): MapView {
  const spanOf = (values: number[]): number[] =>
    [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const [west, east] = spanOf(plan.route.map(({ xM }) => xM));
  const [south, north] = spanOf(plan.route.map(({ yM }) => yM));
  const marginM = Math.max(LEAST_MARGIN_M, 0.15 * Math.max(east - west, north - south));
  const wantedM = Math.max(
    (east - west + 2 * marginM) / ROOM.width,
    (north - south + 2 * marginM) / ROOM.height,
  );
  const fit = (centreM: number, sizeM: number, lowM: number, highM: number): number[] => {
    const shownM = Math.min(sizeM, highM - lowM);
    return [clamp(centreM - shownM / 2, lowM, highM - shownM), shownM];
  };
  const [xM, widthM] = fit(
    (west + east) / 2,
    wantedM * ROOM.width,
    columnXM(terrain, -0.5),
    columnXM(terrain, terrain.width - 0.5),
  );
  const [yM, heightM] = fit(
    (south + north) / 2,
    wantedM * ROOM.height,
    rowYM(terrain, -0.5),
    rowYM(terrain, terrain.height - 0.5),
  );
  const pixelM = Math.max(widthM / ROOM.width, heightM / ROOM.height) / SHARPNESS;
  const [width, height] = [widthM, heightM].map((sizeM) => Math.max(1, Math.floor(sizeM / pixelM)));
  return { corner: { xM, yM: yM + heightM }, pixelM, width, height };
}

/** The DEM's own coordinates, along the left and the bottom. */
function edgesOf(
  { terrain: { frame } }: Briefing,
  { corner }: MapView,
  size: Pixel,
  metresPerPx: number,
): Markup {
  const first = mapToDem(frame, corner);
  const last = mapToDem(frame, {
    xM: corner.xM + size.x * metresPerPx,
    yM: corner.yM - size.y * metresPerPx,
  });
  const ticks = (axis: 'x' | 'y', draw: (at: number, text: string) => Markup): Markup[] => {
    const scale = scaleLinear([first[axis], last[axis]], [0, size[axis]]);
    const format = scale.tickFormat(5, 'f');
    const roomy = scale.ticks(5).filter((value) => scale(value) > 25 && scale(value) < size[axis] - 25);
    return roomy.map((value) => draw(px(scale(value)), format(value)));
  };
  return markup`${ticks('x', (at, text) => markup`<path class="axis" d="M${at} ${px(size.y)}v4"/><text x="${at}" y="${px(size.y + 16)}" text-anchor="middle">${text}</text>`)}
${ticks('y', (at, text) => markup`<path class="axis" d="M0 ${at}h-4"/><text transform="translate(-8 ${at}) rotate(-90)" text-anchor="middle">${text}</text>`)}`;
}

function scaleAndNorth(size: Pixel, metresPerPx: number): Markup {
  const [, barM] = scaleLinear([0, size.x * metresPerPx], [0, 1]).ticks(7);
  const bar = `M12 ${px(size.y - 17)}v5h${px(barM / metresPerPx)}v-5`;
  const arrow = `M${px(size.x - 18)} 46v-20m-4 6l4 -7l4 7`;
  return markup`<path class="casing" d="${bar}${arrow}"/><path class="ink" d="${bar}${arrow}"/>
<text class="haloed" x="18" y="${px(size.y - 19)}">${barM} m</text><text class="haloed" x="${px(size.x - 18)}" y="19" text-anchor="middle">N</text>`;
}

export function mapFigure(briefing: Briefing): Markup {
  const { mission, terrain, plan, classes, endurance, rehearsed } = briefing;
  const view = viewOf(briefing);
  const metresPerPx = view.pixelM * SHARPNESS;
  const size = { x: view.width / SHARPNESS, y: view.height / SHARPNESS };
  const at = ({ xM, yM }: MapPoint): Pixel => ({
    x: (xM - view.corner.xM) / metresPerPx,
    y: (view.corner.yM - yM) / metresPerPx,
  });
  const ground = groundPicture(terrain, classes, view);

  const route = plan.route.map(at);
  const highRisk = stretchesOf(plan.route, ({ riskClass }) => riskClass === 'high');
  const failures = rehearsed?.runs.filter(({ outcome }) => outcome !== 'arrived') ?? [];
  const zones = mission.zones.map(
    ({ kind, polygon }) =>
      markup`<polygon class="zone ${kind}" points="${pointsOf(polygon.map((corner) => at(demToMap(terrain.frame, corner))))}"/>`,
  );
  const keys = [
    lineKey('route', 'Route'),
    highRisk.length > 0 && lineKey('high-risk', 'High-risk legs'),
    endurance.noReturn && key(noReturnMark(KEY_CENTRE), 'Point of no return'),
    failures.length > 0 && key(failureMark(KEY_CENTRE), 'A rehearsal failed here'),
    [...new Set(mission.zones.map(({ kind }) => kind))].map((kind) =>
      lineKey(`zone ${kind}`, `${kind[0].toUpperCase()}${kind.slice(1)} zone`),
    ),
    ground.legend.map(({ name, url }) =>
      key(markup`<image href="${url}" y="1" width="22" height="14"/>`, name),
    ),
  ];
  const [width, height] = [px(size.x), px(size.y)];
  const across = width + ROOM.left;
  return markup`<figure>
<svg role="img" aria-label="Map of the route" width="${across}" viewBox="${-ROOM.left} 0 ${across} ${height + ROOM.below}">
<svg width="${width}" height="${height}">
<image href="${ground.url}" width="${width}" height="${height}"/>
${zones}${highRisk.map((stretch) => [line('high-risk-casing', stretch.map(at)), line('high-risk', stretch.map(at))])}
${line('casing', route)}${line('route', route)}
${failures.map(({ end }) => failureMark(at(end)))}${endurance.noReturn && noReturnMark(route[endurance.noReturn.index])}
${markedHalts(briefing).map((halt) => badge(route[halt.routeIndex], halt.badge))}
${scaleAndNorth(size, metresPerPx)}
</svg>
${edgesOf(briefing, view, size, metresPerPx)}
</svg>
<ul class="legend">${keys}</ul>
<figcaption>Risk is that of the worst heading at each place. North and the coordinates (${terrain.coordinateUnit}) are the DEM’s own.</figcaption>
</figure>`;
}
