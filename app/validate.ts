import { z } from 'zod';
import { RefusalError, type RefusalReason } from './refusal.ts';

const ISSUES_SHOWN = 3;

/** A file or a folder, or the name of something shipped that stands for one. */
export const pathSchema = z.string().min(1).max(4096);

/** Checks outside data against a schema, and refuses by naming the fields at fault. */
export function parseOrRefuse<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
  reason: RefusalReason,
  label: string,
): z.output<Schema> {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message));
  throw new RefusalError(reason, `${label} is not valid. ${faults.join('; ')}.`);
}
