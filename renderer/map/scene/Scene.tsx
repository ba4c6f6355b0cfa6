import { useComputedColorScheme } from '@mantine/core';
import { Canvas, invalidate } from '@react-three/fiber';
import { useEffect, type ReactElement } from 'react';
import { useResults } from '../../state/results.ts';
import { useView } from '../../state/view.ts';
import { camera, useViewpoint } from '../camera.ts';
import { CandidateMesh } from './CandidateMesh.tsx';
import { TerrainMesh } from './TerrainMesh.tsx';

/** Draws only when something has changed. Lines and markers lie in the overlay, so hovering draws nothing here. */
export function Scene(): ReactElement {
  const isDark = useComputedColorScheme() === 'dark';
  const showsCandidates = useView((view) => view.showsCandidates);
  const hasCandidates = useResults(({ decision }) => decision?.value !== undefined);
  useEffect(() => useViewpoint.subscribe(() => invalidate()), []);
  useEffect(() => invalidate(), [showsCandidates, hasCandidates]);
  return (
    <Canvas frameloop="demand" camera={camera} gl={{ antialias: false }} linear flat>
      <TerrainMesh isDark={isDark} />
      {showsCandidates && <CandidateMesh />}
    </Canvas>
  );
}
