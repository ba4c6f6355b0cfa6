import { useEffect, useRef, type ReactElement } from 'react';
import { GO2 } from '#app/robot/go2.ts';
import { playhead } from '../../playback/playback.ts';
import { project, useViewpoint } from '../camera.ts';
import { useSurface } from '../useSurface.ts';

const RADIUS_PX = 15;

/** Rings the robot while it is too small on screen to be found at a glance. */
export function RobotLocator(): ReactElement {
  const surface = useSurface();
  const ring = useRef<SVGGElement>(null);
  useEffect(() => {
    function place(): void {
      const viewpoint = useViewpoint.getState();
      const robot = playhead.getState().moment?.frame.robot;
      const isSmall = GO2.lengthM / viewpoint.metresPerPx < 1.5 * RADIUS_PX;
      const centre = robot && isSmall ? project(viewpoint, surface, robot.pose) : null;
      ring.current?.setAttribute('display', centre ? 'inline' : 'none');
      if (centre) ring.current?.setAttribute('transform', `translate(${centre.join(' ')})`);
    }
    place();
    const ends = [playhead.subscribe(place), useViewpoint.subscribe(place)];
    return () => ends.forEach((end) => end());
  }, [surface]);
  return (
    <g ref={ring} className="ring" role="img" aria-label="Place of the robot" display="none">
      <circle r={RADIUS_PX} />
      <circle r={RADIUS_PX} />
    </g>
  );
}
