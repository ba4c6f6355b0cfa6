import { z } from 'zod';
import { SURFACE_CLASSES, type SurfaceClass } from '../terrain/surfaces.ts';
import { pathSchema } from '../validate.ts';

export const MAX_SURFACE_FILES = 8;
export const MAX_PAINTED_POINTS = 20_000;
export const MAX_BRUSH_RADIUS_M = 10;
/** A file with more labels than this is no map of classes. */
export const MAX_SURFACE_LABELS = 64;
export const MAX_LABEL_LENGTH = 200;

const surface = z.enum(SURFACE_CLASSES);

const fileSchema = z
  .strictObject({
    kind: z.literal('file'),
    /** A raster or GeoJSON. Absolute in memory; relative to the mission file on disk. */
    path: pathSchema,
    /** The file shows this class alone: as polygons, a mask or a probability. */
    surface: surface.optional(),
    /** What the file's own codes or names stand for. */
    classes: z.record(z.string().max(MAX_LABEL_LENGTH), surface).optional(),
  })
  .refine((file) => !(file.surface && file.classes), { error: 'takes "surface" or "classes", not both' });

/** All ground within `radiusM` of a line through the points. A stroke of firm erases. */
const strokeSchema = z.strictObject({
  kind: z.literal('stroke'),
  surface,
  radiusM: z.number().positive().max(MAX_BRUSH_RADIUS_M),
  points: z.array(z.strictObject({ x: z.number(), y: z.number() })).min(1),
});

export type SurfaceFile = z.output<typeof fileSchema>;
export type Stroke = z.output<typeof strokeSchema>;
export type SurfaceLayer = SurfaceFile | Stroke;

/** A class goes by its name, or by its code from 0 to 3. */
export function usualClassOf(label: string): SurfaceClass | undefined {
  return SURFACE_CLASSES.find((name, code) => label === name || label === String(code));
}

export function surfaceFilesOf(layers: readonly SurfaceLayer[]): SurfaceFile[] {
  return layers.filter((layer) => layer.kind === 'file');
}

export function paintedPoints(layers: readonly SurfaceLayer[]): number {
  return layers.reduce((count, layer) => count + (layer.kind === 'stroke' ? layer.points.length : 0), 0);
}

/** Laid on firm ground in order, so a later one covers an earlier one. */
export const surfaceLayersSchema = z
  .array(z.discriminatedUnion('kind', [fileSchema, strokeSchema]))
  .refine((layers) => surfaceFilesOf(layers).length <= MAX_SURFACE_FILES, {
    error: `at most ${MAX_SURFACE_FILES} files`,
  })
  .refine((layers) => paintedPoints(layers) <= MAX_PAINTED_POINTS, {
    error: `at most ${MAX_PAINTED_POINTS} points in all strokes`,
  });
