import { describe, expect, it } from 'vitest';
import { cellAt, cellCentre } from '#app/terrain/heightGrid.ts';
import { measureSurface } from '../../ground/surface.ts';
import { terrainOf, within } from '../../testing/builders.ts';
import { heightMapAt } from '../testing/walk.ts';
import { SeenGround } from './SeenGround.ts';

const LIMITS = { stepM: 0.16, slopeDeg: 30 };
const pose = { xM: 5, yM: 5, yawRad: 0 };
const level = () => 0;
const block =
  (heightM, x0 = 6.5) =>
  (x, y) =>
    within(x, x0, x0 + 0.6) && within(y, 4.7, 5.3) ? heightM : 0;
const coarse = (dem) => ({ ...dem, sourceCellM: 1, unresolved: dem.unresolved.map(() => 1) });

function look(seen, groundOf, map = heightMapAt(groundOf, pose, pose, { liftM: 7 })) {
  seen.absorb(map, { pose, odometryOrigin: { xM: 0, yM: 0, yawRad: 0 }, verticalOffsetM: -7 });
  return seen;
}
const seenOn = (dem, groundOf) => look(new SeenGround(dem, LIMITS), groundOf);
const at = (seen, values, x, y) => values[cellAt(seen.dem, x, y)];

describe('seen ground', () => {
  it('closes a new rock and nothing else, and opens it again once it has gone', () => {
    const seen = seenOn(terrainOf(12, 10), block(0.2));
    expect(at(seen, seen.mask.closed, 6.55, 5)).not.toBe(0);
    const strays = [...seen.obstacles()].map((cell) => cellCentre(seen.dem, cell));
    expect(strays.filter(({ xM, yM }) => !within(xM, 6.2, 7.4) || !within(yM, 4.4, 5.6))).toEqual([]);
    expect(seen.hasNews).toBe(true);
    expect(look(seen, level).obstacles()).toHaveLength(0);
  });

  it('closes the rim of a new trench', () => {
    const seen = seenOn(terrainOf(12, 10), (x) => (within(x, 6, 7.5) ? -0.3 : 0));
    expect(seen.obstacles().length).toBeGreaterThan(10);
  });

  it('rates a new step below the hard limit as risky', () => {
    const seen = seenOn(terrainOf(12, 10), block(0.12));
    expect(seen.obstacles()).toHaveLength(0);
    expect(seen.failure[8 * cellAt(seen.dem, 6.4, 5)]).toBeGreaterThan(0.05);
  });

  it("finds no news in the lidar's noise, nor in an edge that is a decimetre off", () => {
    const seen = seenOn(terrainOf(12, 10, block(0.5)), block(0.5, 6.4));
    expect(seen.obstacles()).toHaveLength(0);
    expect(seen.hasNews).toBe(false);
  });

  it('opens a rock of the DEM that is seen to be gone, but not one that stands in a shadow', () => {
    const dem = terrainOf(12, 10, block(0.3, 7.5));
    expect(seenOn(dem, level).mask.closed.includes(1)).toBe(false);
    const hidden = seenOn(dem, (x) => (within(x, 6, 6.3) ? 0.6 : 0));
    expect(at(hidden, hidden.terrain().heightsM, 7.8, 5)).toBeCloseTo(0.3);
    expect(at(hidden, hidden.mask.closed, 7.55, 5)).not.toBe(0);
  });

  it('lets empty cells overwrite nothing, and leaves NoData unknown', () => {
    const dem = terrainOf(12, 10, (x, y) => (within(x, 3, 4) && within(y, 4, 6) ? NaN : 0));
    const seen = seenOn(dem, block(0.3));
    const obstacles = seen.obstacles();
    const empty = heightMapAt(level, pose);
    look(seen, level, { ...empty, heightsM: empty.heightsM.map(() => NaN) });
    expect(seen.obstacles()).toEqual(obstacles);
    expect(at(seen, seen.terrain().heightsM, 3.5, 5)).toBeNaN();
    expect(at(seen, seen.mask.closed, 3.5, 5)).not.toBe(0);
  });

  it('resolves only what it has seen of a coarse DEM', () => {
    const seen = seenOn(coarse(terrainOf(12, 10)), block(0.5));
    const unresolvedAt = (x, y) => at(seen, seen.unresolved, x, y);
    expect([unresolvedAt(5, 5), unresolvedAt(5, 7.5)]).toEqual([0, 0]);
    expect([unresolvedAt(7.8, 5), unresolvedAt(10, 5)]).toEqual([1, 1]);
  });

  it('makes no cliff where the seen part of a coarse DEM meets the rest', () => {
    const seen = seenOn(coarse(terrainOf(14, 10)), (x) => 0.1 * Math.max(0, x - 5));
    const terrain = seen.terrain();
    expect(at(seen, terrain.heightsM, 8.3, 5)).toBeCloseTo(0.33, 1);
    expect(seen.obstacles()).toHaveLength(0);
    expect(measureSurface(terrain, LIMITS).closed.some(Boolean)).toBe(false);
  });
});
