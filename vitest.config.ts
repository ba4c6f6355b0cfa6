import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.{ts,tsx}'],
    exclude: ['node_modules', 'out', 'runs'],
    // A guard against hangs only: no test asserts how long anything takes.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
