import { encode } from 'fast-png';
import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { groundLook, rgbOf, type GroundStyle } from '#app/planner/groundStyles.ts';
import { GROUND_CLASSES } from '#app/planner/risk.ts';
import { cellAt, heightAt } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';

/** Every class, and then each of them unresolved. With their shades they fill a palette. */
const LOOKS = [false, true].flatMap((isUnresolved) =>
  GROUND_CLASSES.map((each) => groundLook(each, isUnresolved)),
);
const SHADES = Math.floor(256 / LOOKS.length);
const LEVEL_SHADE = 9;
/** Shades for a slope of 1 that faces the light. */
const RELIEF = 11;
const INK_SHADES = 6;
const PALETTE = LOOKS.flatMap(({ colour }) =>
  Array.from({ length: SHADES }, (_, shade) =>
    rgbOf(colour).map((level) => clamp(Math.round(level * (1 + 0.042 * (shade - LEVEL_SHADE))), 0, 255)),
  ),
);

/** The patterns of the screen, so that a print in grey still tells the classes apart. */
const INKS: Partial<Record<GroundStyle['pattern'], (x: number, y: number) => boolean>> = {
  dots: (x, y) => x % 6 < 2 && y % 6 < 2,
  stripes: (x, y) => (x + y) % 7 < 2,
  cross: (x, y) => (x + y) % 7 < 1 || (x + 6 * y) % 7 < 1,
  'back-stripes': (x, y) => (x + 6 * y) % 7 < 2,
  checks: (x, y) => (Math.floor(x / 6) + Math.floor(y / 6)) % 2 === 0,
  dashes: (x, y) => y % 10 === 0 && (x + 7 * Math.floor(y / 10)) % 14 < 5,
};

/** The part of the map that is shown, from its north-west corner. */
export interface MapView {
  corner: MapPoint;
  pixelM: number;
  width: number;
  height: number;
}

function picture(
  width: number,
  height: number,
  groundAt: (x: number, y: number) => [look: number, light: number],
): string {
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [look, light] = groundAt(x, y);
      const ink = INKS[LOOKS[look].pattern]?.(x, y) ? INK_SHADES : 0;
      data[y * width + x] = look * SHADES + clamp(Math.round(LEVEL_SHADE + light - ink), 0, SHADES - 1);
    }
  }
  const png = encode({ width, height, data, channels: 1, palette: PALETTE });
  return `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
}

/** The risk classes on relief that is lit from the north-west, and a swatch for each class that shows. As data URLs. */
export function groundPicture(
  terrain: Terrain,
  classes: Uint8Array,
  { corner, pixelM, width, height }: MapView,
): { url: string; legend: { name: string; url: string }[] } {
  const stepM = Math.max(terrain.cellM, pixelM) / 2;
  const shown = new Set<number>();
  const url = picture(width, height, (x, y) => {
    const [xM, yM] = [corner.xM + (x + 0.5) * pixelM, corner.yM - (y + 0.5) * pixelM];
    const cell = cellAt(terrain, xM, yM);
    const look =
      cell < 0
        ? GROUND_CLASSES.indexOf('unknown')
        : classes[cell] + terrain.unresolved[cell] * GROUND_CLASSES.length;
    shown.add(look);
    const riseM = heightAt(terrain, xM + stepM, yM - stepM) - heightAt(terrain, xM - stepM, yM + stepM);
    return [look, (RELIEF * riseM) / (2 * Math.SQRT2 * stepM) || 0];
  });
  const legend = [...shown]
    .sort((one, other) => one - other)
    .map((look) => ({ name: LOOKS[look].name, url: picture(28, 18, () => [look, 0]) }));
  return { url, legend };
}
