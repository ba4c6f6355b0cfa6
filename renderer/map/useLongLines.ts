import type { MapPoint } from '#app/geometry/frames.ts';
import { useViewpoint } from './camera.ts';
import { dotsAt, pathThrough } from './overlay/drape.ts';
import { thinLine } from './thinLine.ts';
import { useHeights, useToScreen } from './useSurface.ts';

const GAP_PX = { line: 2.5, dots: 16 };

/** As `pathThrough` and `dotsAt`, for a line of any length: what is out of sight or too close together is left out. */
export function useLongLines(): Record<'pathOf' | 'dotsOf', (points: MapPoint[]) => string> {
  const viewpoint = useViewpoint();
  const heights = useHeights();
  const toScreen = useToScreen();
  const draw = (points: MapPoint[], gapPx: number, drawPart: typeof pathThrough): string =>
    thinLine(points, viewpoint, heights, gapPx)
      .map((part) =>
        drawPart(
          part.map((index) => points[index]),
          toScreen,
        ),
      )
      .join('');
  return {
    pathOf: (points) => draw(points, GAP_PX.line, pathThrough),
    dotsOf: (points) => draw(points, GAP_PX.dots, dotsAt),
  };
}
