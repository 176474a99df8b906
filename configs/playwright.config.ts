import { defineConfig } from '@playwright/test';
import { LAUNCH_OPTIONS, VIEWPORT } from '../test/harness/browser';

export default defineConfig({
    testDir: '../test/browser',
    outputDir: '../.cache/test-results',
    fullyParallel: true,
    workers: 2,
    forbidOnly: !!process.env.CI,
    timeout: 540_000,
    expect: { timeout: 20_000 },
    reporter: 'list',
    use: { launchOptions: LAUNCH_OPTIONS, viewport: VIEWPORT, actionTimeout: 20_000, screenshot: 'only-on-failure' }
});
