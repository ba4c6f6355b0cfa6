import { requireEarth } from '#app/exchange/earth.ts';
import { markup, type Markup } from '../markup.ts';
import { coordinatesIn, haltFacts, markedHalts, routeFacts, type Facts, type Journey } from './journey.ts';

function described(name: string, { kind, ...others }: Facts): Markup {
  const extensions = Object.entries(others).map(
    ([key, value]) => value !== undefined && markup`<footfall:${key}>${value}</footfall:${key}>`,
  );
  return markup`<name>${name}</name><type>${kind}</type><extensions>${extensions}</extensions>`;
}

/** The schema takes no exponent, which a number near zero would get. */
function at([longitude, latitude]: number[]): Markup {
  return markup`lat="${latitude.toFixed(8)}" lon="${longitude.toFixed(8)}"`;
}

/** The start and the goals as waypoints, and the route as a track. GPX has no areas, so zones are left out. */
export function routeGpx(journey: Journey): string {
  const { mission, terrain, plan } = journey;
  requireEarth(terrain, 'GPX');
  const { of, along } = coordinatesIn('degrees', terrain);
  const waypoints = markedHalts(journey).map(
    (halt) => markup`  <wpt ${at(of(halt))}>${described(halt.label, haltFacts(halt))}</wpt>\n`,
  );
  const track = plan.route
    .map(along)
    .map((position) => markup`      <trkpt ${at(position)}><ele>${position[2]}</ele></trkpt>\n`);
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="Footfall" xmlns="http://www.topografix.com/GPX/1/1" xmlns:footfall="urn:footfall:gpx:1">
${waypoints}  <trk>
    ${described(mission.name, routeFacts(plan))}
    <trkseg>
${track}    </trkseg>
  </trk>
</gpx>
`.source;
}
