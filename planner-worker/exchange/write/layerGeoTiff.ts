import { deflateSync } from 'node:zlib';
import { mapToDem } from '#app/geometry/frames.ts';
import type { Layer } from '#app/planner/calls.ts';
import { groundLook, rgbOf } from '#app/planner/groundStyles.ts';
import { GROUND_CLASSES } from '#app/planner/risk.ts';
import { toWattHours } from '#app/robot/battery.ts';
import { columnXM, rowYM } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { markup } from '../markup.ts';
import { encodeTiff, type TiffFields } from './encodeTiff.ts';

const NO_DATA = -9999;
/** Added to the code of a cell whose rocks are not known, so that it never passes for plain low risk. */
const UNRESOLVED_CODE = 10;
const ROWS_PER_STRIP = 64;
const TAGS = {
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  samplesPerPixel: 277,
  rowsPerStrip: 278,
  colourMap: 320,
  sampleFormat: 339,
  pixelScale: 33550,
  tiePoint: 33922,
  gdalMetadata: 42112,
  gdalNoData: 42113,
};
const [DEFLATE, GREY, PALETTE, UNSIGNED, FLOAT] = [8, 1, 3, 1, 3];

interface Band {
  values: Uint8Array | Float32Array;
  description: string;
  unit?: string;
  /** For classes: the name and colour of each code. */
  legend?: { code: number; name: string; colour: string }[];
}

function measured(values: Float32Array, description: string, unit: string, scale = 1): Band {
  return {
    values: values.map((value) => (Number.isFinite(value) ? value * scale : NO_DATA)),
    description,
    unit,
  };
}

function bandOf(layer: Layer, { unresolved }: Terrain): Band {
  if (layer.kind === 'slope') return measured(layer.slopeDeg, 'Slope', 'degree');
  if (layer.kind === 'route-time') return measured(layer.timeS, 'Route time to the goal', 's');
  if (layer.kind !== 'risk') {
    const description =
      layer.kind === 'round-trip' ? 'Energy from the start and back' : 'Energy back to the start';
    return measured(layer.energyJ, description, 'Wh', toWattHours(1));
  }
  const codeOf = (index: number, flag: number): number => 1 + index + flag * UNRESOLVED_CODE;
  return {
    values: layer.classes.map((index, cell) => codeOf(index, unresolved[cell])),
    description: 'Risk class',
    legend: [0, 1].flatMap((flag) =>
      GROUND_CLASSES.map((ground, index) => ({
        code: codeOf(index, flag),
        ...groundLook(ground, flag === 1),
      })),
    ),
  };
}

/** All reds, then all greens, then all blues, in sixteen bits. */
function colourMapOf(legend: NonNullable<Band['legend']>): Uint16Array {
  const colours = new Uint16Array(3 * 256);
  for (const { code, colour } of legend)
    rgbOf(colour).forEach((level, channel) => (colours[256 * channel + code] = 257 * level));
  return colours;
}

function metadataOf({ description, unit, legend = [] }: Band): string {
  const items = [
    markup`<Item name="DESCRIPTION" sample="0" role="description">${description}</Item>`,
    unit !== undefined && markup`<Item name="UNITTYPE" sample="0" role="unittype">${unit}</Item>`,
    legend.map(
      ({ code, name }) =>
        markup`<Item name="CLASS_${String(code).padStart(2, '0')}" sample="0">${name}</Item>`,
    ),
  ];
  return markup`<GDALMetadata>${items}</GDALMetadata>`.source;
}

/** The grid's first row is its southern one, and a TIFF's its northern. */
function stripsOf(values: Band['values'], { width, height }: Terrain): Uint8Array[] {
  const rowBytes = width * values.BYTES_PER_ELEMENT;
  const rows = Array.from(
    { length: height },
    (_, row) => new Uint8Array(values.buffer, row * rowBytes, rowBytes),
  ).reverse();
  const strips: Uint8Array[] = [];
  while (rows.length > 0) strips.push(deflateSync(Buffer.concat(rows.splice(0, ROWS_PER_STRIP))));
  return strips;
}

/** On the planning grid, north up in the DEM's own coordinates, however the DEM's file is turned. */
export function layerGeoTiff(layer: Layer, terrain: Terrain, geoKeys: TiffFields): Uint8Array {
  const { width, height, cellM, frame } = terrain;
  const band = bandOf(layer, terrain);
  const { values, legend } = band;
  const corner = mapToDem(frame, { xM: columnXM(terrain, -0.5), yM: rowYM(terrain, height - 0.5) });
  const fields = {
    [TAGS.width]: Uint32Array.of(width),
    [TAGS.height]: Uint32Array.of(height),
    [TAGS.bitsPerSample]: Uint16Array.of(8 * values.BYTES_PER_ELEMENT),
    [TAGS.compression]: Uint16Array.of(DEFLATE),
    [TAGS.photometric]: Uint16Array.of(legend ? PALETTE : GREY),
    [TAGS.samplesPerPixel]: Uint16Array.of(1),
    [TAGS.rowsPerStrip]: Uint32Array.of(ROWS_PER_STRIP),
    [TAGS.colourMap]: legend && colourMapOf(legend),
    [TAGS.sampleFormat]: Uint16Array.of(legend ? UNSIGNED : FLOAT),
    [TAGS.pixelScale]: Float64Array.of(cellM / frame.metresPerUnit.x, cellM / frame.metresPerUnit.y, 0),
    [TAGS.tiePoint]: Float64Array.of(0, 0, 0, corner.x, corner.y, 0),
    [TAGS.gdalMetadata]: metadataOf(band),
    [TAGS.gdalNoData]: String(legend ? 0 : NO_DATA),
  };
  return encodeTiff({ ...fields, ...geoKeys }, stripsOf(values, terrain));
}
