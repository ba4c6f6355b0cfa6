import { z } from 'zod';
import { MAX_REHEARSALS, OUTCOMES } from '../mission/run.ts';

/** What can be written. The first ending is the one that is suggested. */
export const EXPORT_FORMATS = {
  briefing: { name: 'HTML briefing', suffixes: ['html', 'htm'] },
  geojson: { name: 'GeoJSON', suffixes: ['geojson'] },
  gpx: { name: 'GPX', suffixes: ['gpx'] },
  kml: { name: 'KML', suffixes: ['kml'] },
  csv: { name: 'CSV', suffixes: ['csv'] },
  nav2: { name: 'Nav2 waypoints', suffixes: ['yaml', 'yml'] },
  geotiff: { name: 'GeoTIFF', suffixes: ['tif', 'tiff'] },
} as const satisfies Record<string, { name: string; suffixes: string[] }>;
export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** Where Nav2's `map` frame lies: at the start and facing its way, or on the DEM's own axes. */
export const NAV2_FRAMES = ['start', 'dem'] as const;
export type Nav2Frame = (typeof NAV2_FRAMES)[number];

const rehearsedSchema = z.object({
  controller: z.string().max(4096),
  runs: z
    .array(
      z.object({
        seed: z.int(),
        outcome: z.enum(OUTCOMES),
        nonFootContact: z.boolean(),
        lengthM: z.number(),
        timeS: z.number(),
        energyJ: z.number(),
        end: z.object({ xM: z.number(), yM: z.number() }),
      }),
    )
    .min(1)
    .max(MAX_REHEARSALS),
});
/** Runs of the very mission that is being exported. */
export type Rehearsed = z.output<typeof rehearsedSchema>;

/** The exports that need a route. A layer does not. */
export const planExportSchema = z.discriminatedUnion('format', [
  z.strictObject({ format: z.enum(['geojson', 'gpx', 'kml', 'csv']) }),
  z.strictObject({ format: z.literal('nav2'), frame: z.enum(NAV2_FRAMES) }),
  z.strictObject({ format: z.literal('briefing'), rehearsed: rehearsedSchema.optional() }),
]);
export type PlanExport = z.output<typeof planExportSchema>;

export function formatOfSuffix(suffix: string): ExportFormat | undefined {
  const formats = Object.keys(EXPORT_FORMATS) as ExportFormat[];
  return formats.find((format) => EXPORT_FORMATS[format].suffixes.some((each) => each === suffix));
}
