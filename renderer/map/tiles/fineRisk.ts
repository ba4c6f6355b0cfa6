import { useEffect } from 'react';
import { RedFormat } from 'three';
import { create } from 'zustand';
import type { MapPoint } from '#app/geometry/frames.ts';
import { hasFinerHeights, tileAbove, tileAt, type Tile } from '#app/planner/mapTiles.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { askPlanner } from '../../connection/connection.ts';
import { getDocument, useDocument } from '../../state/document.ts';
import { useIsPlanMode } from '../../state/mode.ts';
import { useActivity, useResults } from '../../state/results.ts';
import { useView } from '../../state/view.ts';
import { useViewpoint } from '../camera.ts';
import { dataTexture } from '../scene/dataTexture.ts';
import { useDisposable } from '../scene/useDisposable.ts';
import { noteArrival, useTileArrivals } from '../useSurface.ts';
import type { Sheet } from './groundTile.ts';
import { TileStore } from './TileStore.ts';

/** A learned pack takes a second to rate a tile. So only a few are asked for, and only once the camera is at rest. */
const MOST_TILES = 6;
const REST_MS = 400;

interface RiskSheet extends Sheet {
  classes: Uint8Array;
}

/** The risk layer of a large map on planning cells, where the camera is close to the ground. */
class FineRisk {
  private readonly tiles = new TileStore(0, (tile) => this.load(tile), noteArrival);
  private timer: ReturnType<typeof setTimeout> | undefined;

  covering(patch: Tile): RiskSheet | undefined {
    return this.tiles.covering(tileAbove(patch, 0));
  }

  want(patches: Tile[]): void {
    this.wantNone();
    const { eye } = useViewpoint.getState();
    const under = tileAt(0, eye.x, eye.y);
    const awayOf = ({ column, row }: Tile): number => Math.hypot(column - under.column, row - under.row);
    const close = patches.filter(({ level }) => level < 0).map((patch) => tileAbove(patch, 0));
    const ask = (): void => {
      if (useActivity.getState().isPlanning) this.timer = setTimeout(ask, REST_MS);
      else
        void this.tiles.want(
          close.sort((a, b) => awayOf(a) - awayOf(b)),
          MOST_TILES,
        );
    };
    if (close.length > 0) this.timer = setTimeout(ask, REST_MS);
  }

  dispose(): void {
    this.wantNone();
    this.tiles.dispose();
  }

  private wantNone(): void {
    clearTimeout(this.timer);
    void this.tiles.want([]);
  }

  private async load(tile: Tile): Promise<RiskSheet | undefined> {
    const answer = await askPlanner('riskTile', getDocument().mission, useView.getState().riskHeading, {
      ...tile,
      level: 0,
    });
    if (answer.status !== 'ok') return undefined;
    const { classes, ...shape } = answer.value;
    const texture = dataTexture(classes, shape, RedFormat);
    return { shape, classes, texture, dispose: () => texture.dispose() };
  }
}

const useShown = create<{ fine: FineRisk | null }>(() => ({ fine: null }));
const createFineRisk = (): FineRisk => new FineRisk();

/** For the scene. It lasts as long as the overview's risk layer answers the mission. */
export function useFineRisk(): FineRisk | null {
  const isLarge = useDocument(({ terrain }) => hasFinerHeights(terrain, 0));
  const isShown = useView(({ layer }) => layer === 'risk');
  const overview = useResults(({ risk }) => (risk?.isStale ? undefined : risk?.value));
  const isPlanMode = useIsPlanMode();
  const fine = useDisposable(createFineRisk, isLarge && isShown && isPlanMode ? overview : undefined, null);
  useEffect(() => useShown.setState({ fine }), [fine]);
  return fine;
}

/** The index into `GROUND_CLASSES` at a point, where its fine tile is at hand. */
export function useFineClassAt(point: MapPoint | null): number | undefined {
  const { fine } = useShown();
  return useTileArrivals(() => {
    const sheet = point && fine?.covering(tileAt(0, point.xM, point.yM));
    return sheet ? sheet.classes[cellAt(sheet.shape, point.xM, point.yM)] : undefined;
  });
}
