import { Group } from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import type { MapPoint } from '#app/geometry/frames.ts';
import { onSurface, type Heights } from '../surface.ts';
import { cssColour } from './textures.ts';

const CASING_PX = 2;

export interface GroundLine {
  object: Group;
  /** Draws the line only as far as one of its points. */
  endAt: (pointIndex: number) => void;
  dispose: () => void;
}

interface LineStyle {
  colour: string;
  widthPx: number;
  renderOrder: number;
}

/** A line of constant width on screen, in a white casing. It needs at least one point. */
export function groundLine(points: MapPoint[], surface: Heights, style: LineStyle): GroundLine {
  const positions = new Float32Array(3 * points.length);
  points.forEach((point, index) => onSurface(surface, point).toArray(positions, 3 * index));
  const geometry = new LineGeometry().setPositions(positions);
  const stroke = (colour: string, linewidth: number, renderOrder: number): Line2 => {
    const material = new LineMaterial({
      color: cssColour(colour),
      linewidth,
      transparent: true,
      depthTest: false,
    });
    return Object.assign(new Line2(geometry, material), { renderOrder, frustumCulled: false });
  };
  const strokes = [
    stroke('#ffffff', style.widthPx + CASING_PX, style.renderOrder - 0.5),
    stroke(style.colour, style.widthPx, style.renderOrder),
  ];
  return {
    object: new Group().add(...strokes),
    endAt: (pointIndex) => void (geometry.instanceCount = pointIndex),
    dispose() {
      geometry.dispose();
      for (const { material } of strokes) material.dispose();
    },
  };
}
