import { useEffect } from 'react';
import { RGBAFormat } from 'three';
import { rootTile, type Tile } from '#app/planner/mapTiles.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { askPlanner } from '../../connection/connection.ts';
import { usePhoto, useShownPhoto } from '../../import/orthophoto.ts';
import { getDocument, useDocument } from '../../state/document.ts';
import { dataTexture } from '../scene/dataTexture.ts';
import { useDisposable } from '../scene/useDisposable.ts';
import { noteArrival } from '../useSurface.ts';
import type { Sheet } from './groundTile.ts';
import { TileStore } from './TileStore.ts';

function photoTiles(path: string, terrain: Terrain): TileStore<Sheet> {
  // A picture that is refused would be read again for every tile.
  let isRefused = false;
  async function load(tile: Tile): Promise<Sheet | undefined> {
    if (isRefused || getDocument().terrain !== terrain) return undefined;
    const answer = await askPlanner('photoTile', getDocument().mission.terrain, path, tile);
    isRefused = answer.status === 'refused';
    if (answer.status === 'refused' && getDocument().mission.orthophoto === path)
      usePhoto.setState({ fault: answer.message });
    if (answer.status !== 'ok') return undefined;
    const texture = dataTexture(answer.value.rgba, answer.value, RGBAFormat, true);
    return { shape: answer.value, texture, dispose: () => texture.dispose() };
  }
  return new TileStore(rootTile(terrain).level, load, noteArrival);
}

/** The tiles of the orthophoto that is shown, if any is. */
export function usePhotoTiles(): TileStore<Sheet> | null {
  const tiles = useDisposable(
    photoTiles,
    useShownPhoto(),
    useDocument(({ terrain }) => terrain),
  );
  useEffect(() => () => usePhoto.setState({ fault: null }), [tiles]);
  return tiles;
}
