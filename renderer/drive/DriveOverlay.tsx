import { useMemo, type ReactElement } from 'react';
import { toRad } from '#app/geometry/angles.ts';
import { demToMap, pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import { cellCentre } from '#app/terrain/heightGrid.ts';
import { NoReturnMark } from '../battery/NoReturnMark.tsx';
import { project, useMetresPerPx, useViewpoint } from '../map/camera.ts';
import { dotsAt, drape, pathThrough } from '../map/overlay/drape.ts';
import { Ring } from '../map/overlay/Highlights.tsx';
import { useLongLines } from '../map/useLongLines.ts';
import { useSurface, useToScreen } from '../map/useSurface.ts';
import { useMoment } from '../playback/useMoment.ts';
import { useDocument } from '../state/document.ts';
import { isStatusStale, useDrive, useReadings } from './live.ts';
import { useSpot } from './spot.ts';

const CIRCLE_POINTS = 32;
const SPOT_ARROW_PX = 30;
const LEAST_OBSTACLE_PX = 3;
/** Beyond this many, only every so many cells are drawn. */
const MOST_OBSTACLE_DOTS = 3000;

function circleAbout(centre: MapPoint, radiusM: number): MapPoint[] {
  return Array.from({ length: CIRCLE_POINTS + 1 }, (_, step) =>
    pointAlong(centre, (2 * Math.PI * step) / CIRCLE_POINTS, radiusM),
  );
}

/** Follows the drawn robot, which moves more often than the status that gives its radius. */
function Uncertainty({ radiusM }: { radiusM: number }): ReactElement {
  const surface = useSurface();
  const viewpoint = useViewpoint();
  const isStale = useReadings(isStatusStale);
  const group = useMoment<SVGGElement>(({ children: [circle, label] }, { frame }) => {
    const { pose } = frame.robot;
    circle.setAttribute(
      'd',
      pathThrough(circleAbout(pose, radiusM), (point) => project(viewpoint, surface, point)),
    );
    label.setAttribute(
      'transform',
      `translate(${project(viewpoint, surface, pose)?.join(' ') ?? '-99 -99'})`,
    );
  });
  return (
    <g
      ref={group}
      className="uncertainty"
      role="img"
      aria-label="Uncertainty of the robot’s place"
      data-old={isStale}
    >
      <path />
      <text dy="2.6em">{isStale && 'Last known place'}</text>
    </g>
  );
}

function Obstacles(): ReactElement | null {
  const sighting = useDrive((drive) => drive.sighting);
  const toScreen = useToScreen();
  const metresPerPx = useMetresPerPx();
  const points = useMemo(() => {
    if (!sighting) return [];
    const { obstacles: cells, grid } = sighting;
    const stride = Math.ceil(cells.length / MOST_OBSTACLE_DOTS);
    return [...cells].filter((_, index) => index % stride === 0).map((cell) => cellCentre(grid, cell));
  }, [sighting]);
  if (!sighting || points.length === 0) return null;
  const dots = dotsAt(points, toScreen);
  const widthPx = Math.max(LEAST_OBSTACLE_PX, (Math.SQRT2 * sighting.grid.cellM) / metresPerPx);
  return (
    <g className="seen-obstacles" role="img" aria-label="Obstacles that the robot has seen">
      <path d={dots} strokeWidth={widthPx + 3} />
      <path d={dots} strokeWidth={widthPx} />
    </g>
  );
}

/** Numbered as in the pre-flight list. */
function Stretches(): ReactElement {
  const stretches = useDrive(({ route }) => route?.stretches);
  const { pathOf } = useLongLines();
  const toScreen = useToScreen();
  return (
    <>
      {stretches?.map(({ id, kind, points, approval }, index) => {
        const label = points.length > 0 && toScreen(points[Math.floor(points.length / 2)]);
        return (
          approval !== 'by-sight' && (
            <g key={id} className="stretch" data-kind={kind}>
              <path d={pathOf(points)} />
              {label && (
                <text x={label[0]} y={label[1]} dy="1.7em">
                  {index + 1}. {approval === 'needed' ? 'Needs approval' : 'Approved'}
                </text>
              )}
            </g>
          )
        );
      })}
    </>
  );
}

function SpotMark(): ReactElement | null {
  const { method, at, headingDeg } = useSpot();
  const frame = useDocument(({ terrain }) => terrain.frame);
  const toScreen = useToScreen();
  const metresPerPx = useMetresPerPx();
  const place = at && demToMap(frame, at);
  const centre = place && toScreen(place);
  if (!centre) return null;
  const ahead =
    method === 'pose' &&
    headingDeg !== null &&
    pointAlong(place, toRad(headingDeg), SPOT_ARROW_PX * metresPerPx);
  return (
    <g className="spot" role="img" aria-label="Where the robot will be placed">
      {ahead && <path d={pathThrough(drape([place, ahead]), toScreen)} />}
      <circle cx={centre[0]} cy={centre[1]} r={6} />
    </g>
  );
}

export function DriveOverlay(): ReactElement {
  const uncertaintyM = useDrive(({ status }) => status?.placement?.uncertaintyM);
  const noReturn = useDrive(({ status }) => (status?.phase === 'ended' ? null : status?.battery?.noReturn));
  return (
    <>
      <Obstacles />
      <Stretches />
      <NoReturnMark at={noReturn} />
      {uncertaintyM !== undefined && <Uncertainty radiusM={uncertaintyM} />}
      <SpotMark />
    </>
  );
}

/** Keeps a live robot in sight while its mission is edited. */
export function LiveRobotRing(): ReactElement {
  const pose = useDrive(({ applied, status }) => (applied ? status?.placement?.pose : undefined));
  return <Ring at={pose} label="Place of the live robot" radiusPx={11} />;
}

export function DriveLegend(): ReactElement {
  return (
    <li>
      <span className="uncertainty-key" /> Uncertainty <span className="obstacle-key" /> Seen obstacle
    </li>
  );
}
