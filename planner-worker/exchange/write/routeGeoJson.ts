import { whyNotOnEarth } from '#app/exchange/earth.ts';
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

/** Tells a GIS that the numbers are no degrees. */
const LOCAL_SYSTEM = 'LOCAL_CS["The DEM\'s own coordinates",UNIT["unknown",1]]';

function feature(type: string, coordinates: unknown[], properties: Facts): object {
  return { type: 'Feature', properties, geometry: { type, coordinates } };
}

/** In longitude and latitude, as the standard asks. Off the Earth it keeps the DEM's coordinates, and names them as GDAL does. */
export function routeGeoJson(journey: Journey): string {
  const { mission, terrain, plan } = journey;
  const isOnEarth = whyNotOnEarth(terrain) === undefined;
  const { of, along } = coordinatesIn(isOnEarth ? 'degrees' : 'dem', terrain);
  const line = plan.route.map(along);
  const features = [
    // A line needs two points, even for a goal at the start.
    feature('LineString', line.length > 1 ? line : [...line, ...line], {
      name: mission.name,
      ...routeFacts(plan),
    }),
    ...stretchesOf(plan.route, ({ riskClass }) => riskClass === 'high').map((stretch) =>
      feature('LineString', stretch.map(along), { name: 'High risk', kind: 'route', admission: 'high' }),
    ),
    ...markedHalts(journey).map((halt) =>
      feature('Point', of(halt), { name: halt.label, ...haltFacts(halt) }),
    ),
    ...mission.zones.map((zone) =>
      feature('Polygon', [outlineOf(zone).map(of)], { name: zone.name, ...zoneFacts(zone) }),
    ),
  ];
  const crs = isOnEarth ? undefined : { type: 'name', properties: { name: terrain.crs ?? LOCAL_SYSTEM } };
  return `${JSON.stringify({ type: 'FeatureCollection', crs, features })}\n`;
}
