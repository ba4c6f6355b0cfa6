import { Ray, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { createHeightGrid } from '#app/terrain/heightGrid.ts';
import { createSurface, marchRay } from './surface.ts';

const shape = { width: 400, height: 300, cellM: 0.1 };
const rayTo = (from, to) => new Ray(from, to.clone().sub(from).normalize());

it('picks the point that a ray is aimed at', () => {
  const surface = createSurface(createHeightGrid(shape, (xM) => 0.2 * xM));
  const hit = marchRay(surface, rayTo(new Vector3(20, -30, 40), new Vector3(10, 12, 2)))!;
  expect(hit.xM).toBeCloseTo(10, 3);
  expect(hit.yM).toBeCloseTo(12, 3);
});

it('picks the near ridge, not the ground behind it', () => {
  const surface = createSurface(createHeightGrid(shape, (_xM, yM) => (yM > 10 && yM < 12 ? 5 : 0)));
  expect(marchRay(surface, rayTo(new Vector3(20, 0, 6), new Vector3(20, 25, 0)))!.yM).toBeCloseTo(10, 0);
});

it('picks nothing beside the map', () => {
  const surface = createSurface(createHeightGrid(shape, () => 0));
  expect(marchRay(surface, rayTo(new Vector3(20, 15, 30), new Vector3(41, 15, 0)))).toBeNull();
});

it('bridges holes, so that unknown ground can be drawn and picked', () => {
  const surface = createSurface(createHeightGrid(shape, (xM) => (xM < 15 ? NaN : 3)));
  expect(new Set(surface.heightsM)).toEqual(new Set([3]));
});
