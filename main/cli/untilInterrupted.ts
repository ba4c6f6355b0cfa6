/** Resolves on Ctrl+C, a polite kill or a closed terminal, so that a server can put its affairs in order. */
export function untilInterrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
