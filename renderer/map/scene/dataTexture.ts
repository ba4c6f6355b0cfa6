import { DataTexture, FloatType, LinearFilter, type PixelFormat } from 'three';
import type { GridShape } from '#app/terrain/heightGrid.ts';

/** Numbers are filtered smoothly. Bytes are codes, which must not be mixed, unless the caller says that they may. */
export function dataTexture(
  data: Float32Array | Uint8Array,
  { width, height }: Pick<GridShape, 'width' | 'height'>,
  format: PixelFormat,
  mayMix = data instanceof Float32Array,
): DataTexture {
  const result = new DataTexture(data, width, height, format);
  if (data instanceof Float32Array) result.type = FloatType;
  if (mayMix) result.minFilter = result.magFilter = LinearFilter;
  result.needsUpdate = true;
  return result;
}
