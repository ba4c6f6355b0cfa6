import { basename } from 'node:path';
import {
  formatChance,
  formatCharge,
  formatDuration,
  formatEnergy,
  formatMetres,
  formatPoint,
  significant,
} from '#app/format.ts';
import { OUTCOMES } from '#app/mission/run.ts';
import { runStatistics, type Spread } from '#app/mission/runStatistics.ts';
import { percentAfter } from '#app/planner/endurance.ts';
import { markup, type Markup } from '../markup.ts';
import { haltsOf } from '../write/journey.ts';
import type { Briefing } from './briefing.ts';

type Fact = [name: string, value: string] | false | null;

function facts(list: Fact[], look = 'facts'): Markup {
  const items = list.map((fact) => !!fact && markup`<div><dt>${fact[0]}</dt><dd>${fact[1]}</dd></div>`);
  return markup`<dl class="${look}">${items}</dl>`;
}

function describeMargin({ endurance: { marginJ } }: Briefing): string {
  return marginJ < 0 ? `${formatEnergy(-marginJ)} short` : formatEnergy(marginJ);
}

export function totals(briefing: Briefing): Markup {
  const { plan } = briefing;
  const isUnresolved = plan.unresolvedM > 0;
  const list: Fact[] = [
    ['Length', formatMetres(plan.lengthM)],
    ['Time', formatDuration(plan.timeS)],
    ['Energy', formatEnergy(plan.energyJ)],
    ['Battery margin', describeMargin(briefing)],
    [isUnresolved ? 'Admission, unresolved' : 'Admission', plan.admission],
    [isUnresolved ? 'Arrival, rocks unseen' : 'Arrival chance', formatChance(plan.arrivalProbability)],
  ];
  return facts(list, 'totals');
}

/** The totals are those on leaving each place. */
export function haltTable(briefing: Briefing): Markup {
  const { mission, terrain, plan } = briefing;
  const rows = haltsOf(briefing).map((halt) => {
    const { distanceM, timeS, energyJ } = plan.route[halt.routeIndex];
    const { headingDeg, waitS } = halt;
    const figures = [
      formatPoint(halt, terrain.frame),
      headingDeg === undefined ? '–' : `${significant(headingDeg, 4)}°`,
      waitS ? formatDuration(waitS) : '–',
      formatMetres(distanceM),
      formatDuration(timeS),
      formatCharge(percentAfter(mission.battery, energyJ)),
    ];
    return markup`<tr><td>${halt.badge}</td><th scope="row">${halt.label}</th>${figures.map((figure) => markup`<td>${figure}</td>`)}</tr>`;
  });
  const names = ['No.', 'Name', 'Position', 'Heading', 'Wait', 'Distance', 'Leaves at', 'Battery'];
  return markup`<table><thead><tr>${names.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead><tbody>${rows}</tbody></table>
<p class="note">Headings count counter-clockwise from east.</p>`;
}

export function batteryFacts(briefing: Briefing): Markup {
  const { battery, returnsToStart } = briefing.mission;
  const { arrivalPercent, homePercent } = briefing.endurance;
  const home = homePercent === null ? 'no way back' : formatCharge(homePercent);
  return facts([
    ['Capacity', `${battery.capacityWh} Wh`],
    ['At the start', formatCharge(battery.chargePercent)],
    ['At the route’s end', formatCharge(arrivalPercent)],
    !returnsToStart && ['Back at the start', battery.isOneWay ? 'one-way mission' : home],
    ['Reserve', formatCharge(battery.reservePercent)],
    ['Margin above the reserve', describeMargin(briefing)],
  ]);
}

export function rehearsalFacts({ rehearsed }: Briefing): Markup {
  if (!rehearsed) return markup`<p>This mission has not been rehearsed.</p>`;
  const { episodes, arrived, arrivalInterval, outcomes, nonFootContacts, timeS, energyJ } = runStatistics(
    rehearsed.runs,
  );
  const spread = (name: string, values: Spread | null, format: (value: number) => string): Fact[] => [
    values && [`${name}, median`, format(values.median)],
    values && values.low < values.high && ['90 % within', `${format(values.low)} to ${format(values.high)}`],
  ];
  return facts([
    ['Controller', basename(rehearsed.controller)],
    ['Arrived', `${arrived} of ${episodes}`],
    episodes > 1 && [
      '95 % interval',
      `${Math.floor(100 * arrivalInterval.low)} to ${Math.ceil(100 * arrivalInterval.high)} %`,
    ],
    ...OUTCOMES.filter((outcome) => outcome !== 'arrived' && outcomes[outcome] > 0).map((outcome): Fact => [
      `Failed: ${outcome.replaceAll('-', ' ')}`,
      String(outcomes[outcome]),
    ]),
    ...spread('Time', timeS, formatDuration),
    ...spread('Energy', energyJ, formatEnergy),
    arrived > 0 && ['Non-foot contact', `${nonFootContacts} of ${arrived} arrivals`],
  ]);
}

export function settingFacts({ mission, terrain, pack }: Briefing): Markup {
  const { tuning, navigator, payloadKg } = mission;
  const percent = (share: number): string => `${significant(100 * share, 3)} %`;
  return facts([
    ['DEM cells', `${significant(terrain.sourceCellM, 3)} m`],
    ...(terrain.assumptions ?? []).map((assumption): Fact => ['Assumed', assumption]),
    ['Pack', `${pack.name}, by ${pack.basis}`],
    ['Hard limits', `${pack.hardLimits.stepM} m step, ${pack.hardLimits.slopeDeg}°`],
    ['Navigator', navigator],
    ['λ', `${significant(tuning.lambda, 3)}, against ${tuning.base}`],
    [
      'High risk; prohibited',
      `over ${percent(tuning.highFailure)}; over ${percent(tuning.prohibitedFailure)}`,
    ],
    ['Riskiest level admitted', tuning.maxAdmission],
    payloadKg > 0 && ['Payload', `${payloadKg} kg`],
  ]);
}
