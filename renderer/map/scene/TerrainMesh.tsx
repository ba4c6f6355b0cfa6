import { invalidate, useFrame, useThree } from '@react-three/fiber';
import { useEffect, useLayoutEffect, useMemo, type ReactElement } from 'react';
import { Vector2 } from 'three';
import { rootTile } from '#app/planner/mapTiles.ts';
import { useRange } from '../../battery/range.ts';
import { useDocument } from '../../state/document.ts';
import { useResults } from '../../state/results.ts';
import { useView } from '../../state/view.ts';
import { useViewpoint } from '../camera.ts';
import { slopeRamp, STEEPEST_SHOWN_DEG, timeRamp, timeScaleOf } from '../ramps.ts';
import { useFineRisk } from '../tiles/fineRisk.ts';
import { patchesInSight } from '../tiles/patchesInSight.ts';
import { seenSheet } from '../tiles/seenGround.ts';
import { usePhotoTiles } from '../tiles/usePhotoTiles.ts';
import { useSurface } from '../useSurface.ts';
import { Patches } from './Patches.ts';
import { LAYER_CODES } from './terrainShader.ts';
import {
  codeTexture,
  fieldTexture,
  paletteTexture,
  rampTexture,
  slopeTexture,
  surfacesTexture,
} from './textures.ts';
import { useDisposable } from './useDisposable.ts';

const PALETTE = paletteTexture();
const RAMPS = { slope: rampTexture(slopeRamp), time: rampTexture(timeRamp) };
const DARK_THEME_BRIGHTNESS = 0.84;

/** The uniforms of the layers, each of which is one texture over the whole map. */
function useLayerUniforms(): Record<string, unknown> {
  const terrain = useDocument((document) => document.terrain);
  const layer = useView((view) => view.layer);
  const showsIsochrones = useView((view) => view.showsIsochrones);
  const timeS = useResults(({ routeTime }) => routeTime?.value?.timeS);
  const unresolved = useDisposable(codeTexture, terrain.unresolved, terrain);
  const classes = useDisposable(
    codeTexture,
    useResults(({ risk }) => risk?.value?.classes),
    terrain,
  );
  const slope = useDisposable(
    slopeTexture,
    useResults((results) => results.slope?.value?.slopeDeg),
    terrain,
  );
  const surfaces = useDisposable(
    surfacesTexture,
    useResults((results) => results.surfaces?.value ?? undefined),
    null,
  );
  const routeTime = useDisposable(fieldTexture, timeS, terrain);
  const range = useRange();
  const roundTrip = useDisposable(fieldTexture, range?.energyJ, terrain);

  const timeScale = timeS && timeScaleOf(timeS);
  // A layer that has not arrived shows as bare relief, never as its lowest value.
  const awaited: Partial<Record<typeof layer, unknown>> = {
    slope,
    risk: classes,
    'route-time': routeTime,
    range: roundTrip,
  };
  return {
    palette: PALETTE,
    unresolved,
    classes,
    slope,
    surfaces,
    hasSurfaces: surfaces !== null,
    routeTime,
    roundTrip,
    rangeJ: range?.limitJ ?? 0,
    layer: LAYER_CODES[awaited[layer] === null ? 'relief' : layer],
    ramp: layer === 'slope' ? RAMPS.slope : RAMPS.time,
    rampEnd: layer === 'slope' ? STEEPEST_SHOWN_DEG : (range?.shownJ ?? timeScale?.longestS ?? 1),
    isochroneStepS: showsIsochrones && timeScale ? timeScale.isochroneStepS : 0,
  };
}

export function TerrainMesh({ isDark }: { isDark: boolean }): ReactElement {
  const surface = useSurface();
  const photos = usePhotoTiles();
  const fineRisk = useFineRisk();
  const patches = useMemo(() => new Patches(), []);
  useEffect(() => () => patches.dispose(), [patches]);
  useEffect(() => () => surface.dispose(), [surface]);

  const { min, max } = surface.bounds;
  const uniforms = {
    ...useLayerUniforms(),
    sizeM: useMemo(() => new Vector2(max.x, max.y), [max]),
    lowestM: min.z,
    reliefM: max.z - min.z || 1,
    brightness: isDark ? DARK_THEME_BRIGHTNESS : 1,
    pixelRatio: useThree(({ viewport }) => viewport.dpr),
  };
  useLayoutEffect(() => {
    if (patches.paint(uniforms)) invalidate();
  });
  useEffect(() => invalidate(), [photos, fineRisk]);

  useFrame(() => {
    const inSight = patchesInSight(surface, useViewpoint.getState());
    patches.lay(inSight, (patch) => ({
      relief: surface.tileUnder(patch),
      photo: photos?.covering(patch),
      fineClasses: fineRisk?.covering(patch),
      seen: seenSheet(),
    }));
    void surface.want(inSight);
    // The whole picture comes first, and stands in wherever the camera goes next.
    void photos?.want([rootTile(surface.terrain), ...inSight]);
    fineRisk?.want(inSight);
  });
  return <primitive object={patches.object} />;
}
