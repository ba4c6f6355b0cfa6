import { PlaneGeometry, type BufferGeometry } from 'three';
import { clamp } from '#app/geometry/scalars.ts';
import { heightAt } from '#app/terrain/heightGrid.ts';
import type { Surface } from '../surface.ts';

/** A vertex at the centre of each cell, and one more ring of them on the map's edge. */
export function surfaceGeometry(surface: Surface): BufferGeometry {
  const { width, height, cellM, bounds } = surface;
  const geometry = new PlaneGeometry((width + 1) * cellM, (height + 1) * cellM, width + 1, height + 1);
  const { position } = geometry.deleteAttribute('normal').deleteAttribute('uv').attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const xM = clamp(position.getX(vertex) + (width * cellM) / 2, 0, bounds.max.x);
    const yM = clamp(position.getY(vertex) + (height * cellM) / 2, 0, bounds.max.y);
    position.setXYZ(vertex, xM, yM, heightAt(surface, xM, yM));
  }
  return geometry;
}
