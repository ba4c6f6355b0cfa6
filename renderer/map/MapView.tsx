import { useEffect, useRef, type PointerEvent, type ReactElement, type ReactNode } from 'react';
import { DriveNotices } from '../drive/DriveNotices.tsx';
import { WindowLegend, WindowOverlay } from '../roadmap/WindowOverlay.tsx';
import { useDocument } from '../state/document.ts';
import { useIsPlanMode } from '../state/mode.ts';
import { activeTool, useTool } from '../state/tool.ts';
import { NO_HOVER, useHover } from '../state/view.ts';
import { Notices } from '../shell/Notices.tsx';
import { dropStroke } from '../surfaces/brush.ts';
import { resizeView, steerWith, type ScreenPoint } from './camera.ts';
import { CameraControls, ScaleBar } from './hud/CameraControls.tsx';
import { LayerBar } from './hud/LayerBar.tsx';
import { Legend } from './hud/Legend.tsx';
import { ReadOut } from './hud/ReadOut.tsx';
import { ToolHint } from './hud/ToolHint.tsx';
import { hideKeyCursor, pressOnMap } from './keyCursor.ts';
import { brushAt, clickAt, hoverAt, liftBrushAt } from './mapPointer.ts';
import { DecisionHighlight, HoverHighlight, RefusalHighlight } from './overlay/Highlights.tsx';
import { IsochroneLabels } from './overlay/IsochroneLabels.tsx';
import { KeyCursor } from './overlay/KeyCursor.tsx';
import { MeasuredLine } from './overlay/MeasuredLine.tsx';
import { RayFan } from './overlay/RayFan.tsx';
import { RobotLocator } from './overlay/RobotLocator.tsx';
import { DraftLine } from './overlay/DraftLine.tsx';
import { RouteLine } from './overlay/RouteLine.tsx';
import { WaypointPins } from './overlay/WaypointPins.tsx';
import { ZoneCorners } from './overlay/ZoneCorners.tsx';
import { ZoneShapes } from './overlay/ZoneShapes.tsx';
import { Scene } from './scene/Scene.tsx';
import { useSurface } from './useSurface.ts';

/** A press that moves further than this is a drag of the camera, not a click. */
const CLICK_SLOP_PX = 4;
/** Its bit in `buttons`, which a brush answers to. */
const PRIMARY_BUTTON = 1;

function pointerOf({ currentTarget, clientX, clientY }: PointerEvent): ScreenPoint {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function Ground(): ReactElement {
  const surface = useSurface();
  const chosen = useTool((tool) => tool.chosen);
  const tool = useDocument(({ mission }) => activeTool(chosen, mission));
  const element = useRef<HTMLDivElement>(null);
  const pressedAt = useRef<ScreenPoint | null>(null);

  useEffect(() => {
    if (!element.current) return undefined;
    const observer = new ResizeObserver(([{ contentRect }]) =>
      resizeView(contentRect.width, contentRect.height),
    );
    observer.observe(element.current);
    const release = steerWith(element.current, surface);
    return () => {
      observer.disconnect();
      release();
    };
  }, [surface]);

  // A tool is used on the map, and Enter must not press its button again.
  useEffect(() => {
    if (chosen !== 'inspect') element.current?.focus();
  }, [chosen]);

  function onPointerMove(event: PointerEvent): void {
    hideKeyCursor();
    const [x, y] = pointerOf(event);
    const pressed = pressedAt.current;
    if (pressed && Math.hypot(x - pressed[0], y - pressed[1]) > CLICK_SLOP_PX) pressedAt.current = null;
    if (event.buttons === 0) hoverAt([x, y]);
    else if (isBrushing(event)) brushAt([x, y]);
  }

  function isBrushing({ buttons }: PointerEvent): boolean {
    return tool === 'brush' && buttons === PRIMARY_BUTTON;
  }

  /** The brush takes the press before the camera's controls hear of it. */
  function takeBrushPress(event: PointerEvent): void {
    if (!isBrushing(event)) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    brushAt(pointerOf(event));
  }

  return (
    <div
      ref={element}
      className="ground"
      role="application"
      aria-label="Terrain view"
      data-tool={tool}
      tabIndex={0}
      onKeyDown={pressOnMap}
      onBlur={hideKeyCursor}
      onPointerDownCapture={takeBrushPress}
      onPointerCancel={dropStroke}
      onPointerDown={(event) => (pressedAt.current = event.button === 0 ? pointerOf(event) : null)}
      onPointerMove={onPointerMove}
      onPointerUp={(event) => {
        if (tool === 'brush') liftBrushAt(pointerOf(event));
        if (pressedAt.current) clickAt(pressedAt.current);
        pressedAt.current = null;
      }}
      onPointerLeave={() => useHover.setState(NO_HOVER)}
    >
      <Scene />
    </div>
  );
}

/** What a mode adds to the map. The overlay is SVG, and the legend is list items. */
export type MapExtras = Partial<Record<'overlay' | 'markers' | 'notices' | 'legend', ReactNode>>;

export function MapView({ overlay, markers, notices, legend }: MapExtras): ReactElement {
  const isPlanMode = useIsPlanMode();
  return (
    <main className="map-view">
      <LayerBar />
      <div className="map">
        <Ground />
        <svg className="overlay">
          <ZoneShapes />
          {isPlanMode ? (
            <>
              <RouteLine />
              <DraftLine />
              <IsochroneLabels />
              <HoverHighlight />
            </>
          ) : (
            <RobotLocator />
          )}
          {overlay}
          <RayFan />
          <WindowOverlay />
          <DecisionHighlight />
          <RefusalHighlight />
          <MeasuredLine />
          <KeyCursor />
        </svg>
        {isPlanMode && <ZoneCorners />}
        <WaypointPins />
        {markers}
        <div className="messages">
          <DriveNotices />
          <Notices />
          <ToolHint />
          {notices}
        </div>
        <CameraControls />
        <ScaleBar />
        <ReadOut />
      </div>
      <Legend>
        {legend}
        <WindowLegend />
      </Legend>
    </main>
  );
}
