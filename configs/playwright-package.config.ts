import { defineConfig } from '@playwright/test';
import base from './playwright.config';

export default defineConfig(base, {
    testDir: '../test/package',
    outputDir: '../.cache/package-results',
    projects: [
        { name: 'build', testMatch: 'build.test.ts', timeout: 900_000, teardown: 'clean' },
        { name: 'run', testMatch: ['contents.test.ts', 'main-job.test.ts'], dependencies: ['build'] },
        { name: 'clean', testMatch: 'clean.test.ts' }
    ]
});
