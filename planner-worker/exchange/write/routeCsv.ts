import { LONGITUDE_LATITUDE, reprojection } from '#app/geometry/crs.ts';
import { percentAfter } from '#app/planner/endurance.ts';
import { toWattHours } from '#app/robot/battery.ts';
import { rounded, spreadsheetCsv } from '../spreadsheet.ts';
import { coordinatesIn, markedHalts, type Halt, type Journey } from './journey.ts';

/** A row for each point of the route. The rows of the start and the goals say so, and can be imported again. */
export function routeCsv(journey: Journey): string {
  const { mission, terrain, plan } = journey;
  const own = coordinatesIn('dem', terrain);
  const degrees = reprojection(terrain.crs ?? '', LONGITUDE_LATITUDE) && coordinatesIn('degrees', terrain);
  const halts = markedHalts(journey);
  const rows = plan.route.flatMap((point, index) => {
    const here: (Halt | undefined)[] = halts.filter(({ routeIndex }) => routeIndex === index);
    return (here.length > 0 ? here : [undefined]).map((halt) => {
      const [x, y] = halt ? own.of(halt) : own.along(point);
      const angles = degrees?.of({ x, y });
      return {
        kind: halt?.kind ?? 'route',
        name: halt?.label,
        x,
        y,
        ...(angles && { longitude: angles[0], latitude: angles[1] }),
        elevation_m: rounded(terrain.frame.datumM + point.zM),
        distance_m: rounded(point.distanceM),
        time_s: rounded(point.timeS, 2),
        energy_wh: rounded(toWattHours(point.energyJ), 4),
        battery_percent: rounded(percentAfter(mission.battery, point.energyJ), 2),
        risk: point.riskClass,
        unresolved: Number(point.unresolved),
        heading_deg: halt?.headingDeg,
        wait_s: halt?.waitS,
      };
    });
  });
  return spreadsheetCsv(rows);
}
