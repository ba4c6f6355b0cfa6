import { requireEarth } from '#app/exchange/earth.ts';
import { GROUND_STYLES, ROUTE_COLOUR, ZONE_COLOURS } from '#app/planner/groundStyles.ts';
import { markup, type Markup } from '../markup.ts';
import {
  coordinatesIn,
  haltFacts,
  markedHalts,
  outlineOf,
  routeFacts,
  stretchesOf,
  zoneFacts,
  type Facts,
  type Journey,
} from './journey.ts';

/** KML gives opacity first, and then blue, green and red. */
function style(colour: string, width: number): Markup {
  const backwards = colour.replace(/#(..)(..)(..)/, '$3$2$1');
  return markup`<Style><LineStyle><color>ff${backwards}</color><width>${width}</width></LineStyle><PolyStyle><color>40${backwards}</color></PolyStyle></Style>`;
}

function coordinates(positions: number[][]): Markup {
  return markup`<coordinates>${positions.map((position) => position.join(',')).join(' ')}</coordinates>`;
}

/** A viewer shows a description as HTML, so users' text goes only into the name. */
function placemark(name: string, facts: Facts, geometry: Markup, look?: Markup): Markup {
  const data = Object.entries(facts).map(
    ([key, value]) => value !== undefined && markup`<Data name="${key}"><value>${value}</value></Data>`,
  );
  return markup`    <Placemark><name>${name}</name>${look}<ExtendedData>${data}</ExtendedData>${geometry}</Placemark>\n`;
}

/** Everything is draped on the viewer's own ground, whose heights are seldom the DEM's. */
export function routeKml(journey: Journey): string {
  const { mission, terrain, plan } = journey;
  requireEarth(terrain, 'KML');
  const { of, along } = coordinatesIn('degrees', terrain);
  const line = (points: typeof plan.route): Markup =>
    markup`<LineString><tessellate>1</tessellate>${coordinates(points.map(along))}</LineString>`;
  const placemarks = [
    placemark('Route', routeFacts(plan), line(plan.route), style(ROUTE_COLOUR, 3)),
    ...stretchesOf(plan.route, ({ riskClass }) => riskClass === 'high').map((stretch) =>
      placemark('High risk', { kind: 'route' }, line(stretch), style(GROUND_STYLES.high.colour, 7)),
    ),
    ...markedHalts(journey).map((halt) =>
      placemark(halt.label, haltFacts(halt), markup`<Point>${coordinates([of(halt)])}</Point>`),
    ),
    ...mission.zones.map((zone) => {
      const ring = markup`<LinearRing>${coordinates(outlineOf(zone).map(of))}</LinearRing>`;
      const polygon = markup`<Polygon><outerBoundaryIs>${ring}</outerBoundaryIs></Polygon>`;
      return placemark(zone.name, zoneFacts(zone), polygon, style(ZONE_COLOURS[zone.kind], 2));
    }),
  ];
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2">
  <Document>
    <name>${mission.name}</name>
${placemarks}  </Document>
</kml>
`.source;
}
