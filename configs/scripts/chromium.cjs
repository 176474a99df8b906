const { existsSync } = require('node:fs');
const { chromium } = require('@playwright/test');
const which = require('which');

/** The browser for tests: CHROMIUM_PATH, one on PATH, or Playwright's own download. */
exports.findChromium = () => [
    process.env.CHROMIUM_PATH,
    ...['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'].map(name => which.sync(name, { nothrow: true })),
    chromium.executablePath()
].find(path => path && existsSync(path));
