import { useComputedColorScheme } from '@mantine/core';
import { Canvas, invalidate, type RootState } from '@react-three/fiber';
import { useEffect, type ReactElement } from 'react';
import { useIsPlanMode } from '../../state/mode.ts';
import { useShownDecision } from '../../state/shownDecision.ts';
import { useView } from '../../state/view.ts';
import { camera, useViewpoint } from '../camera.ts';
import { RunScene } from '../robot/RunScene.tsx';
import { useTileArrivals } from '../useSurface.ts';
import { CandidateMesh } from './CandidateMesh.tsx';
import { HAS_GRAPHICS_CARD } from './graphicsCard.ts';
import { TerrainMesh } from './TerrainMesh.tsx';

/** Smooth edges cost a graphics card nothing, and WebGL in software a great deal. */
const GL_OPTIONS = { antialias: HAS_GRAPHICS_CARD };

/** A graphics driver that restarts takes the picture with it. */
function redrawWhenRestored({ gl }: RootState): void {
  gl.domElement.addEventListener('webglcontextrestored', () => invalidate());
}

/** Draws only when something has changed. Lines and markers lie in the overlay, so hovering draws nothing here. */
export function Scene(): ReactElement {
  const isDark = useComputedColorScheme() === 'dark';
  const showsCandidates = useView((view) => view.showsCandidates);
  const hasCandidates = useShownDecision().decision !== undefined;
  const isPlanMode = useIsPlanMode();
  useEffect(() => useViewpoint.subscribe(() => invalidate()), []);
  useEffect(() => useTileArrivals.subscribe(() => invalidate()), []);
  useEffect(() => invalidate(), [showsCandidates, hasCandidates, isPlanMode]);
  return (
    <Canvas frameloop="demand" camera={camera} gl={GL_OPTIONS} linear flat onCreated={redrawWhenRestored}>
      <TerrainMesh isDark={isDark} />
      {showsCandidates && <CandidateMesh />}
      {!isPlanMode && <RunScene />}
    </Canvas>
  );
}
