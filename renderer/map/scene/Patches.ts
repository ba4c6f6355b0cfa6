import {
  Group,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  Vector4,
  type BufferGeometry,
  type IUniform,
} from 'three';
import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { tileCorner, tileSideM, type Tile } from '#app/planner/mapTiles.ts';
import { columnAt, rowAt } from '#app/terrain/heightGrid.ts';
import type { Sheet } from '../tiles/groundTile.ts';
import { HAS_GRAPHICS_CARD } from './graphicsCard.ts';
import { terrainFragmentShader, terrainVertexShader } from './terrainShader.ts';

/** Along a patch's side. The fewer keep a view near 50,000 triangles, which WebGL can draw even in software. */
const QUADS = HAS_GRAPHICS_CARD ? 128 : 32;

/** What is laid on a patch. Each is a sampler of the shader, with its placement in a uniform named after it. */
export interface Sheets {
  relief: Sheet;
  photo: Sheet | undefined;
  fineClasses: Sheet | undefined;
  seen: Sheet | undefined;
}

/** A unit square, and round it a skirt whose hem has a z of 1. */
function patchGeometry(): BufferGeometry {
  const side = (QUADS + 2) / QUADS;
  const geometry = new PlaneGeometry(side, side, QUADS + 2, QUADS + 2);
  const { position } = geometry.deleteAttribute('normal').deleteAttribute('uv').attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y] = [position.getX(vertex) + 0.5, position.getY(vertex) + 0.5];
    const isHem = Math.min(x, y) < 0 || Math.max(x, y) > 1;
    position.setXYZ(vertex, clamp(x, 0, 1), clamp(y, 0, 1), Number(isHem));
  }
  return geometry;
}

/** The texture coordinates of a patch's corner, and how much they grow in a metre. All zero stands for no sheet. */
function placementOf(sheet: Sheet | undefined, { xM, yM }: MapPoint): Vector4 {
  if (!sheet) return new Vector4(0, 0, 0, 0);
  const { shape } = sheet;
  const { width, height, cellM } = shape;
  return new Vector4(
    columnAt(shape, xM) / width,
    rowAt(shape, yM) / height,
    1 / (width * cellM),
    1 / (height * cellM),
  );
}

/**
 * The terrain's meshes. They share one geometry, and take their heights from a texture. Each counts from its own
 * corner, and all that is large is worked out here in float64, so that nothing shakes far from the map's origin.
 */
export class Patches {
  readonly object = new Group();
  private readonly geometry = patchGeometry();
  private readonly meshes: Mesh<BufferGeometry, ShaderMaterial>[] = [];
  private common: Record<string, unknown> = {};

  /** Takes the uniforms that are the same on every patch, and says whether any has changed. */
  paint(common: Record<string, unknown>): boolean {
    const before = this.common;
    this.common = common;
    return Object.entries(common).some(([name, value]) => value !== before[name]);
  }

  lay(patches: Tile[], sheetsOf: (patch: Tile) => Sheets): void {
    while (this.meshes.length < patches.length) this.addMesh();
    this.meshes.forEach((mesh, index) => {
      mesh.visible = index < patches.length;
      if (!mesh.visible) return;
      const patch = patches[index];
      const corner = tileCorner(patch);
      const sideM = tileSideM(patch.level);
      const own: Record<string, unknown> = {
        cornerM: new Vector2(corner.xM, corner.yM),
        sideM,
        quadM: sideM / QUADS,
      };
      for (const [name, sheet] of Object.entries(sheetsOf(patch)) as [string, Sheet | undefined][]) {
        own[name] = sheet?.texture ?? null;
        own[`${name}Placement`] = placementOf(sheet, corner);
      }
      const uniforms: Record<string, IUniform | undefined> = mesh.material.uniforms;
      for (const [name, value] of Object.entries({ ...this.common, ...own }))
        (uniforms[name] ??= { value }).value = value;
      mesh.position.set(corner.xM, corner.yM, 0);
    });
  }

  dispose(): void {
    this.geometry.dispose();
    for (const { material } of this.meshes) material.dispose();
  }

  private addMesh(): void {
    const material = new ShaderMaterial({
      vertexShader: terrainVertexShader,
      fragmentShader: terrainFragmentShader,
    });
    const mesh = Object.assign(new Mesh(this.geometry, material), { frustumCulled: false });
    this.meshes.push(mesh);
    this.object.add(mesh);
  }
}
