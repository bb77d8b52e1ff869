import { defineConfig } from '@playwright/test';
import { launchOptions } from './support/browser';

const port = Number(process.env.PORT ?? 4173);
// A sub-path, so that any address that assumes the site's root fails.
const base = '/tools/grantlab/';
const baseURL = `http://127.0.0.1:${port}${base}`;

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../../test-results',
  forbidOnly: !!process.env.CI,
  retries: 0,
  workers: process.env.CI ? 2 : 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    baseURL,
    launchOptions,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    // Caching the whole app costs a second a test. Offline tests ask for it with test.use({ serviceWorkers: 'allow' }).
    serviceWorkers: 'block',
  },
  webServer: {
    command: `node node_modules/vite/bin/vite.js preview --host 127.0.0.1 --port ${port} --strictPort --base ${base}`,
    cwd: '../..',
    url: baseURL,
  },
});
