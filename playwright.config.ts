import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  globalSetup: './e2e/globalSetup.ts',
  workers: 1,
  reporter: 'list',
  // Guards against hangs only: no test asserts how long anything takes.
  timeout: 240_000,
  expect: { timeout: 90_000 },
});
