import type { PlanExport } from '#app/exchange/exports.ts';
import type { Journey } from './journey.ts';
import { routeCsv } from './routeCsv.ts';
import { routeGeoJson } from './routeGeoJson.ts';
import { routeGpx } from './routeGpx.ts';
import { routeKml } from './routeKml.ts';
import { routeNav2 } from './routeNav2.ts';

const WRITERS = { geojson: routeGeoJson, gpx: routeGpx, kml: routeKml, csv: routeCsv };

export function routeText(journey: Journey, request: Exclude<PlanExport, { format: 'briefing' }>): string {
  return request.format === 'nav2' ? routeNav2(journey, request.frame) : WRITERS[request.format](journey);
}
