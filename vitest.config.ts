import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.{ts,tsx}'],
    exclude: ['node_modules', 'out', 'dist', 'runs'],
    env: { FOOTFALL_LOGS: join(tmpdir(), 'footfall-test-logs') },
    maxWorkers: '100%',
    // A guard against hangs only: no test asserts how long anything takes.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
