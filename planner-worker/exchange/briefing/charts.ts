import { scaleLinear } from 'd3-scale';
import { formatEnergy, formatMetres, formatSeconds, significant } from '#app/format.ts';
import { lastWayHomeJ, percentAfter } from '#app/planner/endurance.ts';
import { nearestIndex } from '#app/planner/frontier.ts';
import { GROUND_STYLES } from '#app/planner/groundStyles.ts';
import type { Frontier, RoutePoint, RouteTotals } from '#app/planner/plan.ts';
import { toWattHours } from '#app/robot/battery.ts';
import { markup, type Markup } from '../markup.ts';
import { haltsOf, stretchesOf } from '../write/journey.ts';
import type { Briefing } from './briefing.ts';
import {
  axisBelow,
  badge,
  key,
  KEY_CENTRE,
  line,
  lineKey,
  noReturnMark,
  px,
  rulesAcross,
  scaleOver,
  type Pixel,
} from './drawing.ts';

/** Where the two plots of the profile begin and end, downwards. */
const PROFILE = { width: 712, left: 52, right: 698, height: [130, 22], charge: [270, 168] };
const FRONTIER = { width: 346, left: 62, right: 326, plot: [160, 22] };
const BELOW_PX = 38;
const LEAST_SPAN_SHARE = 0.001;

/** Height, risk and charge along the route. */
export function profileFigure(briefing: Briefing): Markup {
  const { mission, terrain, plan, homeJ, endurance } = briefing;
  const { route } = plan;
  const { battery } = mission;
  const x = scaleLinear([0, Math.max(plan.lengthM, 1)], [PROFILE.left, PROFILE.right]);
  const elevationsM = route.map(({ zM }) => terrain.frame.datumM + zM);
  const heightY = scaleOver(elevationsM, 1, PROFILE.height);
  const percentOf = (spentJ: number): number => Math.max(0, percentAfter(battery, spentJ));
  const lowestPercent = percentOf(plan.energyJ + lastWayHomeJ(homeJ));
  const chargeY = scaleOver(
    [battery.chargePercent, battery.reservePercent, lowestPercent],
    1,
    PROFILE.charge,
  );
  const along = (yOf: (point: RoutePoint, index: number) => number): Pixel[] =>
    route.map((point, index) => ({ x: x(point.distanceM), y: yOf(point, index) }));
  const percentY = (spentJ: number): number => Math.min(PROFILE.charge[0], chargeY(percentOf(spentJ)));
  const heights = along((_, index) => heightY(elevationsM[index]));
  const charges = along(({ energyJ }) => percentY(energyJ));

  const risky = (['contact', 'high'] as const)
    .map((level) => ({ level, stretches: stretchesOf(route, ({ riskClass }) => riskClass === level) }))
    .filter(({ stretches }) => stretches.length > 0);
  const [bottom, top] = PROFILE.height;
  const bands = risky.map(({ level, stretches }) =>
    stretches.map((stretch) => {
      const [from, to] = [stretch[0], stretch[stretch.length - 1]].map(({ distanceM }) => px(x(distanceM)));
      return markup`<rect class="band ${level}" x="${from}" y="${top}" width="${px(Math.max(1.5, to - from))}" height="${bottom - top}"/>`;
    }),
  );
  const keys = [
    risky.map(({ level }) =>
      key(
        markup`<rect class="band ${level}" x="1" y="2" width="20" height="12"/>`,
        GROUND_STYLES[level].name,
      ),
    ),
    lineKey('charge', 'Charge'),
    homeJ && lineKey('charge home', 'Charge at the start, on turning back here'),
    lineKey('reserve', 'Reserve'),
    endurance.noReturn && key(noReturnMark(KEY_CENTRE), 'Point of no return'),
  ];
  return markup`<figure>
<svg role="img" aria-label="Height and charge along the route" viewBox="0 0 ${PROFILE.width} ${PROFILE.charge[0] + BELOW_PX}">
${bands}${rulesAcross(heightY, x, 'Elevation (m)')}${line('route', heights)}
${haltsOf(briefing).map(({ routeIndex, badge: text }) => badge(heights[routeIndex], text))}
${rulesAcross(chargeY, x, 'Battery (%)')}
<path class="reserve" d="M${PROFILE.left} ${px(chargeY(battery.reservePercent))}H${PROFILE.right}"/>
${
  homeJ &&
  line(
    'charge home',
    along(({ energyJ }, index) => percentY(energyJ + homeJ[index])),
  )
}${line('charge', charges)}
${endurance.noReturn && noReturnMark(charges[endurance.noReturn.index])}
${axisBelow(x, PROFILE.charge[0], 'Distance (m)')}
</svg>
<ul class="legend">${keys}</ul>
</figure>`;
}

/** What more time or length would save. Its routes lie on the grid, so the plan's own totals would fall beside it. */
export function frontierFigure({ mission }: Briefing, frontier: Frontier): Markup {
  const { points, base, admission } = frontier;
  const baseOf = (totals: RouteTotals): number => (base === 'time' ? totals.timeS : totals.lengthM);
  const energyOf = ({ energyJ }: RouteTotals): number => toWattHours(energyJ);
  const [first, last] = [points[0], points[points.length - 1]];
  const x = scaleOver(points.map(baseOf), LEAST_SPAN_SHARE * baseOf(first) || 1, [
    FRONTIER.left,
    FRONTIER.right,
  ]);
  const y = scaleOver(points.map(energyOf), LEAST_SPAN_SHARE * energyOf(first) || 1, FRONTIER.plot);
  const at = (totals: RouteTotals): Pixel => ({ x: px(x(baseOf(totals))), y: px(y(energyOf(totals))) });
  const dot = (look: string, { x: cx, y: cy }: Pixel): Markup =>
    markup`<circle class="${look}" cx="${cx}" cy="${cy}" r="${look === 'chosen' ? 5.5 : 2.5}"/>`;
  const { lambda } = mission.tuning;
  const more = (base === 'time' ? formatSeconds : formatMetres)(baseOf(last) - baseOf(first));
  const trade =
    points.length > 1
      ? `From end to end, ${more} more saves ${formatEnergy(first.energyJ - last.energyJ)}.`
      : 'One route is best at every λ.';
  return markup`<figure>
<svg role="img" aria-label="Energy against ${base}" viewBox="0 0 ${FRONTIER.width} ${FRONTIER.plot[0] + BELOW_PX}">
${rulesAcross(y, x, 'Energy (Wh)')}${axisBelow(x, FRONTIER.plot[0], base === 'time' ? 'Time (s)' : 'Length (m)', 4)}
${line('ink', points.map(at))}${points.map((point) => dot('point', at(point)))}${dot('chosen', at(points[nearestIndex(frontier, lambda)]))}
</svg>
<ul class="legend">${key(dot('chosen', KEY_CENTRE), `Nearest to the mission’s λ of ${significant(lambda, 3)}`)}</ul>
<figcaption>${trade} These routes lie on the grid, at the ${admission} level, so the plan’s totals differ a little.</figcaption>
</figure>`;
}
