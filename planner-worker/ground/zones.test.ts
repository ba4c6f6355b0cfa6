import { expect, test } from 'vitest';
import { box, terrainOf } from '../testing/builders.ts';
import { closeZones } from './zones.ts';

const { frame, width, height, cellM } = terrainOf(2, 1);
/** The open columns of the middle row. */
function openColumns(...zones) {
  const { closed } = closeZones(
    { width, height, cellM, closed: new Uint8Array(width * height) },
    frame,
    zones,
  );
  return [...Array(width).keys()].filter((column) => closed[5 * width + column] === 0);
}

test('a cell that reaches out of a keep-in zone is closed, and one that ends on its outline is not', () => {
  expect(openColumns(box('keep-in', 0.22, 0, 0.68, 1))).toEqual([3, 4, 5]);
  expect(openColumns(box('keep-in', 0.2, 0, 0.7, 1))).toEqual([2, 3, 4, 5, 6]);
});

test('keep-in zones that adjoin are one area, and a slow zone closes nothing', () => {
  const zones = [box('keep-in', 0.2, 0, 0.43, 1), box('keep-in', 0.43, 0, 0.7, 1), box('slow', 0, 0, 2, 1)];
  expect(openColumns(...zones)).toEqual([2, 3, 4, 5, 6]);
});
