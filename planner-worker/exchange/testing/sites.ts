import { bodyOf } from '#app/geometry/crs.ts';

export const UTM = '+proj=utm +zone=12 +datum=WGS84 +units=m';
export const [WEST, SOUTH] = [512_000, 2_100_000];

const placed = (crs) => (terrain) => ({
  ...terrain,
  crs,
  body: bodyOf(crs),
  frame: { ...terrain.frame, origin: { x: WEST, y: SOUTH } },
});

export const onUtm = placed(UTM);
export const onMoon = placed('+proj=eqc +lat_ts=0 +a=1737400 +b=1737400');
