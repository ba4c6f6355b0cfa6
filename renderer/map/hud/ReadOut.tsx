import { useMemo, type ReactElement } from 'react';
import { formatDuration, formatPoint } from '#app/format.ts';
import { LONGITUDE_LATITUDE, reprojection } from '#app/geometry/crs.ts';
import { mapToDem, type DemPoint } from '#app/geometry/frames.ts';
import { groundLook } from '#app/planner/groundStyles.ts';
import { GROUND_CLASSES } from '#app/planner/risk.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { RangeReading } from '../../battery/RangeKeys.tsx';
import { useDocument } from '../../state/document.ts';
import { useResults } from '../../state/results.ts';
import { useHover } from '../../state/view.ts';
import { SurfaceReading } from '../../surfaces/SurfaceKeys.tsx';
import { Swatch } from '../../widgets/Swatch.tsx';
import { useViewpoint } from '../camera.ts';
import { useFineClassAt } from '../tiles/fineRisk.ts';
import { isSeenAt } from '../tiles/seenGround.ts';
import { useSurface } from '../useSurface.ts';

/** A tenth of a metre on the Earth. */
const DEGREE_DECIMALS = 6;

function formatLatitudeLongitude({ x, y }: DemPoint): string {
  const eastDeg = x - 360 * Math.round(x / 360);
  const angle = (deg: number, sides: string): string =>
    `${Math.abs(deg).toFixed(DEGREE_DECIMALS)}° ${sides[Number(deg < 0)]}`;
  return `${angle(y, 'NS')}, ${angle(eastDeg, 'EW')}`;
}

/** What is known of the ground under the pointer, in the DEM's own coordinates and in degrees. */
export function ReadOut(): ReactElement {
  const terrain = useDocument((document) => document.terrain);
  const ground = useHover((hover) => hover.ground);
  const { risk, slope, routeTime } = useResults();
  const isFollowing = useViewpoint((viewpoint) => viewpoint.isFollowing);
  const surface = useSurface();
  const fineClass = useFineClassAt(ground);
  const { crs, coordinateUnit } = terrain;
  const toDegrees = useMemo(
    () => (crs === undefined || coordinateUnit === '°' ? undefined : reprojection(crs, LONGITUDE_LATITUDE)),
    [crs, coordinateUnit],
  );
  const cell = ground ? cellAt(terrain, ground.xM, ground.yM) : -1;
  if (!ground || cell < 0) {
    const drags = isFollowing ? 'Drag to turn' : 'Drag to pan · right-drag to turn';
    return <div className="read-out floating dim">{drags} · scroll to zoom</div>;
  }

  const point = mapToDem(terrain.frame, ground);
  const degrees = toDegrees?.(point);
  const elevationM = surface.knownHeightAt(ground) + terrain.frame.datumM;
  const slopeDeg = slope?.value?.slopeDeg[cell] ?? NaN;
  const look =
    risk?.value &&
    groundLook(
      GROUND_CLASSES[fineClass ?? risk.value.classes[cell]],
      terrain.unresolved[cell] === 1 && !isSeenAt(ground),
    );
  const timeS = routeTime?.value?.timeS[cell];
  return (
    <div className="read-out floating" role="group" aria-label="Cursor read-out">
      <p>
        <span>
          {formatPoint(point, terrain.frame)} {coordinateUnit}
        </span>
        {degrees && Number.isFinite(degrees.x + degrees.y) && <span>{formatLatitudeLongitude(degrees)}</span>}
        {!Number.isNaN(elevationM) && <span>Elevation {elevationM.toFixed(2)} m</span>}
      </p>
      <p>
        {!Number.isNaN(slopeDeg) && <span>Slope {slopeDeg.toFixed(0)}°</span>}
        <SurfaceReading cell={cell} />
        {look && (
          <span data-stale={risk.isStale}>
            <Swatch look={look} /> {look.name}
          </span>
        )}
        <RangeReading cell={cell} />
        {timeS !== undefined && (
          <span data-stale={routeTime?.isStale}>
            {timeS < Infinity ? `${formatDuration(timeS)} to goal` : 'No route'}
          </span>
        )}
      </p>{' '}
    </div>
  );
}
