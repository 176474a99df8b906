import { findChromium } from '../../configs/scripts/chromium.cjs';

export const VIEWPORT = { width: 1400, height: 850 };

export const LAUNCH_OPTIONS = {
    executablePath: findChromium(),
    args: ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync']
};
