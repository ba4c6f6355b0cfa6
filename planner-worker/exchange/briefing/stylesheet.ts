import { GROUND_STYLES, ROUTE_COLOUR, ZONE_COLOURS } from '#app/planner/groundStyles.ts';
import { markup } from '../markup.ts';

/** One column as wide as the print on A4 or Letter, so that the screen shows what the paper will. */
export const STYLESHEET = markup`
@page { margin: 12mm; }
* { box-sizing: border-box; margin: 0; padding: 0; print-color-adjust: exact; }
body { max-width: 760px; margin: 0 auto; padding: 24px; background: #fff; color: #1b212b; font: 13px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
@media print { body { max-width: none; padding: 0; font-size: 12px; } }
h1 { font-size: 22px; line-height: 1.2; }
h2 { margin: 18px 0 6px; padding-bottom: 3px; border-bottom: 1px solid #c9d0d9; font-size: 14px; break-after: avoid; }
header p, dt, .note, figcaption, thead th { color: #525c6a; font-weight: 400; }
.note, figcaption, .legend { margin-top: 4px; font-size: 11px; }
figure, dl, tr, .pair section { break-inside: avoid; }
@media (max-width: 640px) { dl.totals { grid-template-columns: repeat(3, auto); } }
.totals { display: grid; grid-template-columns: repeat(6, auto); justify-content: space-between; gap: 4px 12px; overflow-wrap: normal; margin: 12px 0; padding: 8px 0; border-block: 1px solid #c9d0d9; }
.totals dd { font-size: 16px; font-weight: 600; }
.facts div { display: flex; justify-content: space-between; gap: 12px; padding: 1px 0; }
.facts dd { text-align: right; }
.warnings { margin: 12px 0; padding: 6px 10px 6px 26px; border-left: 3px solid #a8490a; background: #fdf3ea; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 0 24px; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 14px; list-style: none; }
.legend li { display: flex; align-items: center; gap: 5px; }
.legend svg { width: 22px; }
table { width: 100%; border-collapse: collapse; }
td, th { padding: 2px 0 2px 10px; border-bottom: 1px solid #e6eaef; text-align: right; white-space: nowrap; }
tr > :first-child { width: 1%; padding-left: 0; }
tr > :nth-child(2) { text-align: left; white-space: normal; }
figure > svg { display: block; max-width: 100%; margin: 0 auto; }
svg { fill: none; stroke-linecap: round; stroke-linejoin: round; }
text { fill: #525c6a; font-size: 11px; }
.title, .haloed { fill: #1b212b; font-weight: 600; }
.haloed { stroke: #fff; stroke-width: 3; paint-order: stroke; }
.rule { stroke: #dbe0e7; }
.axis { stroke: #525c6a; }
.ink { stroke: #1b212b; stroke-width: 1.5; }
.casing { stroke: #fff; stroke-width: 5; }
.route { stroke: ${ROUTE_COLOUR}; stroke-width: 2.5; }
.high-risk-casing { stroke: #1b212b; stroke-width: 12; stroke-linecap: butt; }
.high-risk { stroke: ${GROUND_STYLES.high.colour}; stroke-width: 9; stroke-linecap: butt; }
.zone { stroke-width: 2; }
.keep-out { stroke: ${ZONE_COLOURS['keep-out']}; }
.keep-in { stroke: ${ZONE_COLOURS['keep-in']}; stroke-dasharray: 7 5; }
.slow { stroke: ${ZONE_COLOURS.slow}; stroke-dasharray: 1 4; }
.badge circle { fill: #1b212b; stroke: #fff; stroke-width: 1.5; }
.badge text { fill: #fff; font-size: 10px; font-weight: 700; text-anchor: middle; }
.no-return { fill: #c2500a; stroke: #fff; stroke-width: 1.5; }
.failure { stroke: #c01c14; stroke-width: 2.2; }
.band.contact { fill: ${GROUND_STYLES.contact.colour}; opacity: 0.35; }
.band.high { fill: ${GROUND_STYLES.high.colour}; opacity: 0.65; }
.charge { stroke: #1b212b; stroke-width: 2; }
.charge.home { stroke-width: 1.3; stroke-dasharray: 5 4; }
.reserve { stroke: #c01c14; stroke-width: 1.5; stroke-dasharray: 1 4; }
.point { fill: #1b212b; }
.chosen { stroke: ${ROUTE_COLOUR}; stroke-width: 2.5; }
`;
