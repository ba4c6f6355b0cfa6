import { invalidate, useFrame } from '@react-three/fiber';
import { useEffect, type ReactElement } from 'react';
import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { RUN_COLOURS } from '#app/planner/groundStyles.ts';
import { advancePlayback, playhead, usePlayback } from '../../playback/playback.ts';
import type { Recording } from '../../playback/recording.ts';
import { useResults } from '../../state/results.ts';
import { followTo, frameBox, OBLIQUE_TILT_DEG, useViewpoint } from '../camera.ts';
import { DRAW_ORDER } from '../scene/drawOrder.ts';
import { groundLine, type GroundLine } from '../scene/groundLine.ts';
import { useDisposable } from '../scene/useDisposable.ts';
import type { Heights } from '../surface.ts';
import { useHeights, useSurface } from '../useSurface.ts';
import { createGo2 } from './createGo2.ts';

const TRACK_STEP_M = 0.08;

function routeLine(route: MapPoint[], surface: Heights): GroundLine {
  return groundLine(route, surface, {
    colour: RUN_COLOURS.route,
    widthPx: 2.5,
    renderOrder: DRAW_ORDER.route,
  });
}

/** Its `endAt` takes the index of a frame. */
function trackLine({ frames }: Recording, surface: Heights): GroundLine {
  const points = [frames[0].robot.pose];
  const lastPoints = frames.map(({ robot: { pose } }) => {
    if (distanceM(points[points.length - 1], pose) >= TRACK_STEP_M) points.push(pose);
    return points.length - 1;
  });
  const line = groundLine(points, surface, {
    colour: RUN_COLOURS.track,
    widthPx: 3,
    renderOrder: DRAW_ORDER.track,
  });
  return { ...line, endAt: (frameIndex) => line.endAt(lastPoints[frameIndex]) };
}

function Walker({ recording }: { recording: Recording }): ReactElement {
  const surface = useSurface();
  const go2 = useDisposable(createGo2, surface, null);
  const track = useDisposable(trackLine, recording, useHeights());

  useEffect(() => playhead.subscribe(() => invalidate()), []);
  useEffect(() => usePlayback.subscribe(() => invalidate()), []);
  // With the robot gone, a close-up of where it stood is of no use.
  useEffect(
    () => () => {
      if (useViewpoint.getState().isFollowing) frameBox(surface.bounds, OBLIQUE_TILT_DEG);
    },
    [surface],
  );

  useFrame(() => {
    advancePlayback(performance.now());
    const { moment } = playhead.getState();
    if (!moment || usePlayback.getState().recording !== recording) return;
    go2?.pose(moment.frame.robot);
    track?.endAt(moment.frameIndex);
    followTo(surface, moment.frame.robot.pose);
  });

  return (
    <>
      {track && <primitive object={track.object} />}
      {go2 && <primitive object={go2.object} />}
      <hemisphereLight args={['#ffffff', '#6a707a', 2]} position={[0, 0, 1]} />
      <directionalLight intensity={0.8} position={[-0.6, 0.6, 1]} />
      <directionalLight intensity={1} position={[0.3, -1, 0.4]} />
    </>
  );
}

/** The robot at the playhead and its track, over the planned route. The overlay's lines would cover the robot. */
export function RunScene(): ReactElement {
  const recording = usePlayback((playback) => playback.recording);
  const planned = useResults(({ plan }) => plan?.value?.route);
  const points = usePlayback((playback) => playback.route) ?? planned;
  const route = useDisposable(routeLine, points?.length ? points : undefined, useHeights());
  useEffect(() => invalidate(), [route, recording]);
  return (
    <>
      {route && <primitive object={route.object} />}
      {recording && <Walker recording={recording} />}
    </>
  );
}
