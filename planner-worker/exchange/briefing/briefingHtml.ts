import { markup, type Markup } from '../markup.ts';
import type { Briefing } from './briefing.ts';
import { frontierFigure, profileFigure } from './charts.ts';
import { mapFigure } from './mapFigure.ts';
import { STYLESHEET } from './stylesheet.ts';
import { batteryFacts, haltTable, rehearsalFacts, settingFacts, totals } from './tables.ts';
import { warningsOf } from './warnings.ts';

function section(title: string, content: Markup): Markup {
  return markup`<section aria-label="${title}"><h2>${title}</h2>${content}</section>\n`;
}

/** One file that opens anywhere and prints well. It has no script, and its policy lets it load nothing. */
export function briefingHtml(briefing: Briefing): string {
  const { mission, terrain, frontier, madeAt } = briefing;
  const warnings = warningsOf(briefing).map((warning) => markup`<li>${warning}</li>`);
  const trades =
    'points' in frontier ? frontierFigure(briefing, frontier) : markup`<p>${frontier.message}</p>`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${mission.name}: mission briefing</title>
<style>${STYLESHEET}</style>
</head>
<body>
<header>
<h1>${mission.name}</h1>
<p>Mission briefing for a Unitree Go2 on ${terrain.name}. Made by Footfall on ${madeAt.toISOString().slice(0, 16).replace('T', ' at ')} UTC.</p>
</header>
<main>
${totals(briefing)}
${warnings.length > 0 && markup`<ul class="warnings" aria-label="Warnings">${warnings}</ul>`}
${mapFigure(briefing)}
${section('Goals', haltTable(briefing))}${section('Profile', profileFigure(briefing))}
<div class="pair">
${section('Battery', batteryFacts(briefing))}${section('Rehearsal', rehearsalFacts(briefing))}
${section('Frontier', trades)}${section('Settings', settingFacts(briefing))}
</div>
</main>
</body>
</html>
`.source;
}
