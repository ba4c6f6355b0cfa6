import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hasShared, NO_SHARED, sharedPath } from '#app/testing/sharedFiles.ts';
import { refusalOf } from '../testing/builders.ts';
import { tiffBytes } from '../testing/writeTiff.ts';
import { elevationsOf, inspect, open, writeFiles } from './testing/demFiles.ts';
import { asciiGrid, npy, png } from './testing/writeFormats.ts';

const ROWS = [
  [1, 2],
  [3, 4],
];
const GEOGCS =
  'GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]';
const projected = (name, unit) =>
  `PROJCS["Site",${GEOGCS},PROJECTION["${name}"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",0.0],PARAMETER["Scale_Factor",1.0],PARAMETER["Latitude_Of_Origin",0.0],UNIT[${unit}]]`;
const IN_FEET = projected('Transverse_Mercator', '"Foot",0.3048');

test("every file of the manifest reads as GDAL's does, whole and by a window", async ({ skip }) => {
  skip(!hasShared, NO_SHARED);
  const { files } = JSON.parse(readFileSync(sharedPath('dem/manifest.json'), 'utf8'));
  expect(files).toHaveLength(31);
  for (const truth of files) {
    const path = sharedPath(`dem/${truth.file}`);
    const { cell_size_m: cellSizeM, z_scale: zScale, z_offset: zOffsetM } = truth.user_supplied ?? {};
    const options = { cellSizeM, zScale, zOffsetM };
    const facts = await inspect(path, truth.probes, options);
    const near = (elevationM) => expect.closeTo(elevationM, 2.4);
    expect(facts, truth.file).toMatchObject({
      width: truth.width,
      height: truth.height,
      noDataCells: truth.nodata_count,
      elevationM: { min: near(truth.elevation_m.min), max: near(truth.elevation_m.max) },
      probes: truth.probes.map((probe) => ({ elevationM: near(probe.elevation_m) })),
    });
    expect(facts.cellSizeM.x / truth.cell_size_m.x, truth.file).toBeCloseTo(1, 4);
    expect(facts.cellSizeM.y / truth.cell_size_m.y, truth.file).toBeCloseTo(1, 4);

    // Probes lie at cell centres, and would not notice a shift of just under half a cell.
    const dem = await open(path, options);
    expect([dem.affine.corner.x, dem.affine.corner.y], truth.file).toEqual(
      [0, 3].map((term) => expect.closeTo(truth.geotransform[term], 6)),
    );
    const [{ col, row, elevation_m: probedM }] = truth.probes;
    const window = await dem.readElevationsM({ column: col - 2, row: row - 1, width: 4, height: 3 });
    expect([window.length, window[6]], truth.file).toEqual([12, near(probedM)]);
  }
});

test('a refusal lists every figure that the file leaves open', async () => {
  const path = writeFiles({ 'map.png': png(ROWS) });
  expect(await refusalOf(open(path))).toMatchObject({
    needs: ['cellSizeM', 'zScale'],
    message: expect.stringMatching(/--cell-size.*0 to 65535.*--z-scale/),
  });
  expect((await refusalOf(open(path, { cellSizeM: 1 }))).needs).toEqual(['zScale']);
  expect((await refusalOf(open(path, { zScale: 1 }))).needs).toEqual(['cellSizeM']);
});

test('what custom settles is reported, and what a file declares is not', async () => {
  const assumed = async (files) => (await inspect(writeFiles(files))).assumptions;
  expect(await assumed({ 'a.asc': asciiGrid(ROWS) })).toEqual(['positions are metres', 'heights are metres']);
  const prj = `${IN_FEET},VERTCS["NAVD_1988",VDATUM["NAVD_1988"],UNIT["Meter",1.0]]`;
  expect(await assumed({ 'a.asc': asciiGrid(ROWS), 'A.PRJ': prj })).toEqual([]);
});

test('a grid in feet asks for its height unit, unless its .prj gives one', async () => {
  const files = { 'a.asc': asciiGrid(ROWS), 'a.prj': IN_FEET };
  expect((await refusalOf(open(writeFiles(files)))).needs).toEqual(['zScale']);
  expect((await refusalOf(open(writeFiles(files), { cellSizeM: 1 }))).needs).toEqual(['zScale']);
  const compound = `COMPD_CS["Both",${IN_FEET},VERT_CS["Up",VERT_DATUM["Up",2005],UNIT["foot",0.3048]]]`;
  expect(await inspect(writeFiles({ ...files, 'a.prj': compound }))).toMatchObject({
    cellSizeM: { x: expect.closeTo(0.3048, 5) },
    elevationM: { max: 4 * 0.3048 },
  });
});

test.each([1e-4, 1 / 120])('degrees in steps of %f are never taken for metres', async (cell) => {
  const files = { 'a.asc': asciiGrid(ROWS, { cell, corner: [10, 60 - cell] }) };
  expect((await refusalOf(open(writeFiles(files)))).message).toMatch(/look like degrees/);
  expect((await inspect(writeFiles(files), [], { cellSizeM: 30 })).cellSizeM).toEqual({
    x: expect.closeTo(15, 6),
    y: expect.closeTo(30, 6),
  });
  const { cellSizeM } = await inspect(writeFiles({ ...files, 'a.prj': GEOGCS }));
  expect([cellSizeM.x / cell, cellSizeM.y / cell]).toEqual([
    expect.closeTo(55800, -1),
    expect.closeTo(111412, -1),
  ]);
});

test("GDAL's .aux.xml places and scales an image", async () => {
  const auxiliary = `<PAMDataset><SRS dataAxisToSRSAxisMapping="1,2">${IN_FEET}</SRS>
    <GeoTransform> 1.0e+02, 1.0e+01, 0, 2.0e+02, 0, -1.0e+01</GeoTransform><PAMRasterBand band="1">
    <NoDataValue>1.0E+00</NoDataValue><UnitType>m</UnitType><Offset>50</Offset><Scale>0.5</Scale></PAMRasterBand></PAMDataset>`;
  expect(await inspect(writeFiles({ 'a.png': png(ROWS), 'a.png.aux.xml': auxiliary }))).toMatchObject({
    bounds: { min: { x: 100, y: 180 } },
    cellSizeM: { y: expect.closeTo(3.048, 4) },
    elevationM: { min: 51, max: 52 },
  });
});

test('a common fill is NoData, unless the ground really passes through that value', async () => {
  const read = (row, zScale) => elevationsOf({ 'a.npy': npy([row]) }, { cellSizeM: 1, zScale });
  expect(await read([-999, 32767, 5], 1)).toEqual([NaN, NaN, 5]);
  expect(await read([-9999, 10], 0.5)).toEqual([NaN, 5]);
  expect(await read([-9999, -9990], 0.5)).toEqual([-4999.5, -4995]);
  expect(await read([-9999, -9990], 1)).toEqual([NaN, -9990]);
});

test('the contents choose the reader, whatever the name', async () => {
  expect(await elevationsOf({ 'dem.txt': asciiGrid(ROWS) })).toEqual([1, 2, 3, 4]);
  expect(await elevationsOf({ dem: tiffBytes({ width: 1, height: 1, sampleAt: () => 7 }) })).toEqual([7]);
});

test.each([
  ['N36W114.hgt.zip', 'PK\x03\x04', /archive. Unpack/],
  ['cloud.laz', 'LASF', /point cloud/],
  ['dem.csv', Buffer.from('\uFEFF1,2,3', 'utf16le'), /UTF-16 text. Save it as UTF-8/],
  ['dem.tif', 'version https://git-lfs.github.com/spec/v1', /git lfs pull/],
  ['dem.nc', 'CDF', /It reads GeoTIFF, ESRI/],
])('%s is refused as what it is', async (name, content, message) => {
  expect(await refusalOf(open(writeFiles({ [name]: content })))).toMatchObject({
    reason: 'not-a-dem',
    message: expect.stringMatching(message),
  });
});
