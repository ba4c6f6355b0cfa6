import { scaleLinear } from 'd3-scale';
import { significant } from '#app/format.ts';
import { percentAfter } from '#app/planner/endurance.ts';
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
const FRONTIER = { width: 346, left: 52, right: 334, plot: [160, 22] };
const BELOW_PX = 38;

/** Height, risk and charge along the route. */
export function profileFigure(briefing: Briefing): Markup {
  const { mission, terrain, plan, homeJ, endurance } = briefing;
  const { route } = plan;
  const { battery } = mission;
  const x = scaleLinear([0, Math.max(plan.lengthM, 1)], [PROFILE.left, PROFILE.right]);
  const elevationsM = route.map(({ zM }) => terrain.frame.datumM + zM);
  const heightY = scaleOver(elevationsM, 1, PROFILE.height);
  const chargeY = scaleLinear([0, 100], PROFILE.charge);
  const along = (yOf: (point: RoutePoint, index: number) => number): Pixel[] =>
    route.map((point, index) => ({ x: x(point.distanceM), y: yOf(point, index) }));
  const percentY = (spentJ: number): number => chargeY(Math.max(0, percentAfter(battery, spentJ)));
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

/** What more time or length would save, with this plan beside it. */
export function frontierFigure({ plan, mission }: Briefing, { points, base, admission }: Frontier): Markup {
  const baseOf = (totals: RouteTotals): number => (base === 'time' ? totals.timeS : totals.lengthM);
  const energyOf = ({ energyJ }: RouteTotals): number => toWattHours(energyJ);
  const all = [...points, plan];
  const x = scaleOver(all.map(baseOf), 0.01 * baseOf(plan) || 1, [FRONTIER.left, FRONTIER.right]);
  const y = scaleOver(all.map(energyOf), 0.01 * energyOf(plan) || 1, FRONTIER.plot);
  const at = (totals: RouteTotals): Pixel => ({ x: px(x(baseOf(totals))), y: px(y(energyOf(totals))) });
  const dot = (look: string, { x: cx, y: cy }: Pixel): Markup =>
    markup`<circle class="${look}" cx="${cx}" cy="${cy}" r="${look === 'plan' ? 5 : 2.5}"/>`;
  return markup`<figure>
<svg role="img" aria-label="Energy against ${base}" viewBox="0 0 ${FRONTIER.width} ${FRONTIER.plot[0] + BELOW_PX}">
${rulesAcross(y, x, 'Energy (Wh)')}${axisBelow(x, FRONTIER.plot[0], base === 'time' ? 'Time (s)' : 'Length (m)', 4)}
${line('ink', points.map(at))}${points.map((point) => dot('point', at(point)))}${dot('plan', at(plan))}
</svg>
<ul class="legend">${key(dot('point', KEY_CENTRE), `Best on the grid, at the ${admission} level`)}${key(dot('plan', KEY_CENTRE), `This plan, at λ = ${significant(mission.tuning.lambda, 3)}`)}</ul>
</figure>`;
}
