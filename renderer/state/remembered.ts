import type { z } from 'zod';
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { persist } from 'zustand/middleware';

/** A store that outlives the window. The schema gives its defaults, which also replace anything stored that it rejects. */
export function remembered<State extends object>(
  name: string,
  schema: z.ZodType<State>,
): UseBoundStore<StoreApi<State>> {
  return create<State>()(
    persist(() => schema.parse({}), {
      name: `footfall-${name}`,
      merge: (stored, defaults) => schema.safeParse(stored).data ?? defaults,
    }),
  );
}
