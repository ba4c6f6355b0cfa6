import { encode } from 'fast-png';

/** Writers of each format. `rows` is an array of arrays, first row north. */

export const asciiGrid = (rows, { cell = 1, corner = [100, 200] } = {}) =>
  `ncols ${rows[0].length}\nnrows ${rows.length}\nxllcorner ${corner[0]}\nyllcorner ${corner[1]}\n` +
  `cellsize ${cell}\nNODATA_value -1\n${rows.map((row) => row.join(' ')).join('\n')}\n`;

/** Cells of 1 m from a corner at 100,200, as x, y and z. */
export const pointsOf = (rows) =>
  rows.flatMap((row, down) => row.map((z, across) => [100.5 + across, 199.5 + rows.length - down, z]));

export const table = (lines, delimiter = ' ') => `${lines.map((line) => line.join(delimiter)).join('\n')}\n`;

const SETTERS = { u1: 'Uint8', i2: 'Int16', u2: 'Uint16', i4: 'Int32', f4: 'Float32', f8: 'Float64' };

/** `dtype` is NumPy's, such as "<f4". */
export function samples(values, dtype) {
  const size = Number(dtype[2]);
  const view = new DataView(new ArrayBuffer(values.length * size));
  values.forEach((value, index) =>
    view[`set${SETTERS[dtype.slice(1)]}`](index * size, value, dtype[0] === '<'),
  );
  return Buffer.from(view.buffer);
}

export function npy(rows, { dtype = '<f4', isFortran = false, shape = [rows.length, rows[0].length] } = {}) {
  const header = `{'descr': '${dtype}', 'fortran_order': ${isFortran ? 'True' : 'False'}, 'shape': (${shape.join(', ')}), }`;
  const values = isFortran ? rows[0].flatMap((_, column) => rows.map((row) => row[column])) : rows.flat();
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1'),
    samples(values, dtype),
  ]);
}

/** A pixel is a level, or an array of channels. */
export function png(rows, depth = 16) {
  const data = (depth === 16 ? Uint16Array : Uint8Array).from(rows.flat(2));
  const [width, height] = [rows[0].length, rows.length];
  return Buffer.from(encode({ width, height, depth, channels: data.length / (width * height), data }));
}

export const pds3Label = (rows, { pointer = '2', image = 'SAMPLE_TYPE = PC_REAL SAMPLE_BITS = 32' } = {}) =>
  `PDS_VERSION_ID = PDS3 /* END */
RECORD_BYTES = 1024
^IMAGE = ${pointer}
NOTE = "Two lines of text,
  END of which LINES = 9 is no keyword"
OBJECT = IMAGE
  LINES = ${rows.length}
  LINE_SAMPLES = ${rows[0].length}
  ${image}
END_OBJECT = IMAGE
OBJECT = IMAGE_MAP_PROJECTION
  MAP_PROJECTION_TYPE = "EQUIRECTANGULAR"
  A_AXIS_RADIUS = 3394.8 <KM>
  CENTER_LATITUDE = 60.0 <DEG>
  CENTER_LONGITUDE = 180.0 <DEG>
  MAP_SCALE = 2.0 <METERS/PIXEL>
  LINE_PROJECTION_OFFSET = 1777512.5
  SAMPLE_PROJECTION_OFFSET = -50.5
END_OBJECT
END
`.replaceAll('\n', '\r\n');

export const attached = (label, bytes) => Buffer.concat([Buffer.from(label.padEnd(1024)), bytes]);

export const isis3Label = (rows, { core = 'StartByte = 1025 Format = BandSequential', pixels = '' } = {}) =>
  `Object = IsisCube
  Object = Core
    ${core}
    Group = Dimensions
      Samples = ${rows[0].length}
      Lines   = ${rows.length}
      Bands   = 1
    End_Group
    # What follows replaces what comes before it.
    Group = Pixels
      Type = Real ByteOrder = Lsb Base = 0.0 Multiplier = 1.0
      ${pixels}
    End_Group
  End_Object
  Group = Mapping
    ProjectionName   = PolarStereographic
    EquatorialRadius = 1737400.0 <meters>
    PolarRadius      = 1737400.0 <meters>
    CenterLatitude   = -90.0
    UpperLeftCornerX = 100.0 <meters>
    UpperLeftCornerY = 200.0 <meters>
    PixelResolution  = 5.0 <meters/pixel>
  End_Group
End_Object
End
`;
