import { PerspectiveCamera, Ray, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { tileAt, tileCorner, tileShape, tileSideM } from '#app/planner/mapTiles.ts';
import { createHeightGrid } from '#app/terrain/heightGrid.ts';
import { project, camera as sceneCamera } from './camera.ts';
import { marchRay, Surface } from './surface.ts';
import { thinLine } from './thinLine.ts';
import { patchesInSight } from './tiles/patchesInSight.ts';

const YARD = { width: 400, height: 300, cellM: 0.1 };
const REGION = { width: 1000, height: 1000, cellM: 1 };
const rayTo = (from, to) => new Ray(from, to.clone().sub(from).normalize());

function surfaceOf(shape, heightOf, fineHeightOf = heightOf) {
  const terrain = { ...createHeightGrid(shape, heightOf), sourceCellM: shape.cellM };
  const fetchHeights = vi.fn(async (tile) => createHeightGrid(tileShape(terrain, tile), fineHeightOf));
  return Object.assign(new Surface(terrain, fetchHeights, () => undefined), { fetched: fetchHeights });
}

function viewFrom(eye, target) {
  const camera = new PerspectiveCamera(sceneCamera.fov, 4 / 3, 0.02, 1e5);
  camera.up.set(0, 0, 1);
  camera.position.set(...eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  return { toClip, eye: camera.position, widthPx: 800, heightPx: 600 };
}

const isOnScreen = (at) => at !== null && at[0] >= 0 && at[0] <= 800 && at[1] >= 0 && at[1] <= 600;

it('picks the point that a ray is aimed at', () => {
  const hit = marchRay(
    surfaceOf(YARD, (xM) => 0.2 * xM),
    rayTo(new Vector3(20, -30, 40), new Vector3(10, 12, 2)),
  )!;
  expect(hit.xM).toBeCloseTo(10, 3);
  expect(hit.yM).toBeCloseTo(12, 3);
});

it('picks the near ridge, not the ground behind it', () => {
  const surface = surfaceOf(YARD, (_xM, yM) => (yM > 10 && yM < 12 ? 5 : 0));
  expect(marchRay(surface, rayTo(new Vector3(20, 0, 6), new Vector3(20, 25, 0)))!.yM).toBeCloseTo(10, 0);
});

it('picks nothing beside the map', () => {
  expect(
    marchRay(
      surfaceOf(YARD, () => 0),
      rayTo(new Vector3(20, 15, 30), new Vector3(41, 15, 0)),
    ),
  ).toBeNull();
});

it('bridges holes, so that unknown ground can be drawn and picked, and still knows them', async () => {
  const surface = surfaceOf(YARD, (xM) => (xM < 30 ? NaN : 3));
  await surface.want([tileAt(0, 5, 5)]);
  expect([5, 29, 35].map((xM) => surface.heightAt(xM, 5))).toEqual([3, 3, 3]);
  expect([5, 35].map((xM) => surface.knownHeightAt({ xM, yM: 5 }))).toEqual([NaN, 3]);
  expect(surface.fetched).not.toHaveBeenCalled();
});

describe('on a map of a square kilometre', () => {
  const slope = (xM) => 0.1 * xM;
  const withRock = (xM, yM) => slope(xM) + (Math.hypot(xM - 700, yM - 800) < 0.3 ? 0.25 : 0);

  it('uses the finest heights at hand, and fetches each tile once', async () => {
    const surface = surfaceOf(REGION, slope, withRock);
    const { heights } = surface;
    expect(surface.heightAt(700, 800)).toBeCloseTo(70, 4);
    for (let frame = 0; frame < 2; frame++) await surface.want([tileAt(-3, 700, 800), tileAt(-2, 700, 800)]);
    expect(surface.heightAt(700, 800)).toBeCloseTo(70.25, 4);
    expect(marchRay(surface, rayTo(new Vector3(700, 798, 71), new Vector3(700, 800, 70.25)))!.yM).toBeCloseTo(
      800,
      2,
    );
    expect(surface.heights).not.toBe(heights);
    expect(surface.fetched).toHaveBeenCalledTimes(1);
  });

  it.each([
    ['far above', [500, -700, 1900], [500, 500, 50], 3],
    ['a foothold', [700, 799, 71], [700, 800, 70], -3],
    ['just above the ground, to the horizon', [700, 100, 72], [700, 112, 70], -3],
  ])('from %s, few patches cover all that is seen, each place once', (_name, eye, target, finest) => {
    const surface = surfaceOf(REGION, slope);
    const view = viewFrom(eye, target);
    const patches = patchesInSight(surface, view);
    expect(patches.length).toBeLessThan(80);
    expect(Math.min(...patches.map(({ level }) => level))).toBeLessThanOrEqual(finest + 1);
    const holds = (patch, { xM, yM }) => {
      const corner = tileCorner(patch);
      return [xM - corner.xM, yM - corner.yM].every((inM) => inM >= 0 && inM < tileSideM(patch.level));
    };
    const toWorld = view.toClip.clone().invert();
    const seen = [-0.99, -0.5, 0, 0.5, 0.99]
      .flatMap((x, _, all) => all.map((y) => new Vector3(x, y, 0.5).applyMatrix4(toWorld)))
      .flatMap((ahead) => marchRay(surface, rayTo(view.eye, ahead)) ?? []);
    expect(seen.length).toBeGreaterThan(2);
    for (const place of seen) expect(patches.filter((patch) => holds(patch, place))).toHaveLength(1);
  });

  it.each([
    ['far above', [500, -700, 1900], [500, 500, 50]],
    ['close by', [500, 490, 58], [500, 500, 50]],
  ])('from %s, few points of a long route draw all of it that is seen', (_name, eye, target) => {
    const surface = surfaceOf(REGION, slope);
    const view = viewFrom(eye, target);
    const route = Array.from({ length: 30_001 }, (_, step) => ({
      xM: 50 + 0.03 * step,
      yM: 500 + 300 * Math.sin((step - 15_000) / 4000),
    }));
    const parts = thinLine(route, view, surface, 2);
    expect(parts.flat().length).toBeLessThan(1000);
    const screen = route.map((point) => project(view, surface, point));
    const gapsPx = screen.flatMap((at, index) => {
      if (!isOnScreen(at)) return [];
      const [x, y] = screen[parts.find((part) => index <= part.at(-1))?.findLast((kept) => kept <= index)];
      return Math.hypot(at[0] - x, at[1] - y);
    });
    expect(gapsPx.length).toBeGreaterThan(20);
    expect(gapsPx.reduce((a, b) => Math.max(a, b))).toBeLessThan(2.5);
  });
});
