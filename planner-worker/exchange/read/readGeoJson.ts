import { basename } from 'node:path';
import { z } from 'zod';
import { parseOrRefuse } from '#app/validate.ts';
import { readJson } from '#simulator/node/files.ts';
import { checkBytes, type Feature, type FeatureFile } from './features.ts';

const MAX_BYTES = 50e6;

const position = z.tuple([z.number(), z.number()], z.unknown()).transform(([x, y]) => ({ x, y }));
const line = z.array(position);
const polygon = z.array(line);
const shapeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Polygon'), coordinates: polygon }),
  z.object({ type: z.literal('MultiPolygon'), coordinates: z.array(polygon) }),
  z.object({ type: z.literal('LineString'), coordinates: line }),
  z.object({ type: z.literal('MultiLineString'), coordinates: z.array(line) }),
  // GDAL writes an empty point as one with no numbers.
  z.object({ type: z.literal('Point'), coordinates: position.or(z.tuple([]).transform(() => null)) }),
  z.object({ type: z.literal('MultiPoint'), coordinates: line }),
]);
const geometrySchema = z.discriminatedUnion('type', [
  shapeSchema,
  z.object({ type: z.literal('GeometryCollection'), geometries: z.array(shapeSchema) }),
]);
const featureSchema = z.object({
  type: z.literal('Feature'),
  geometry: geometrySchema.nullable(),
  // Some writers turn an empty object into an empty list.
  properties: z.record(z.string(), z.unknown()).catch({}),
});
const documentSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('FeatureCollection'), features: z.array(featureSchema) }),
  featureSchema,
  geometrySchema,
]);
/** Of the format's first version, which QGIS and GDAL still write for projected coordinates. */
const crsSchema = z.object({ crs: z.object({ properties: z.object({ name: z.string() }) }) });

function shapesOf(geometry: z.output<typeof geometrySchema> | null): Pick<Feature, 'shape' | 'rings'>[] {
  switch (geometry?.type) {
    case undefined:
      return [];
    case 'GeometryCollection':
      return geometry.geometries.flatMap(shapesOf);
    case 'Polygon':
      return [{ shape: 'area', rings: geometry.coordinates }];
    case 'MultiPolygon':
      return geometry.coordinates.map((rings) => ({ shape: 'area', rings }));
    case 'LineString':
      return [{ shape: 'line', rings: [geometry.coordinates] }];
    case 'MultiLineString':
      return geometry.coordinates.map((points) => ({ shape: 'line', rings: [points] }));
    case 'Point':
      return geometry.coordinates ? [{ shape: 'point', rings: [[geometry.coordinates]] }] : [];
    case 'MultiPoint':
      return geometry.coordinates.map((point) => ({ shape: 'point', rings: [[point]] }));
  }
}

export async function readGeoJson(path: string): Promise<FeatureFile> {
  await checkBytes(path, MAX_BYTES);
  const json = await readJson(path, 'invalid-places');
  const document = parseOrRefuse(documentSchema, json, 'invalid-places', `The GeoJSON in ${basename(path)}`);
  const listed =
    document.type === 'FeatureCollection'
      ? document.features
      : [document.type === 'Feature' ? document : { geometry: document, properties: {} }];
  const features = listed.flatMap(({ geometry, properties }, index) =>
    shapesOf(geometry).map((shape) => ({ ...shape, properties, where: `feature ${index + 1}` })),
  );
  return { path, features, crsName: crsSchema.safeParse(json).data?.crs.properties.name };
}
