import { useEffect, useMemo } from 'react';

/** Makes a GPU resource from its source, and frees it when the source changes or goes. */
export function useDisposable<Source, Context, Resource extends { dispose(): void }>(
  make: (source: Source, context: Context) => Resource,
  source: Source | undefined,
  context: Context,
): Resource | null {
  const resource = useMemo(
    () => (source === undefined ? null : make(source, context)),
    [make, source, context],
  );
  useEffect(() => () => resource?.dispose(), [resource]);
  return resource;
}
