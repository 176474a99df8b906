// Usage: soak.ts [--turns N] [--sessions N] [--seed N]. It needs Linux, for /proc and prlimit.
import { chromium } from '@playwright/test';
import { parseArgs } from 'node:util';
import { withDeadline } from '../../claude-theia/src/node/process/bounded-wait';
import { withIde } from '../bench/measure';
import { LAUNCH_OPTIONS } from '../harness/browser';
import { runSoak } from './run-soak';

const DEFAULTS = { turns: 1000, sessions: 10, seed: 1 };

async function main() {
    const { values } = parseArgs({ options: { turns: { type: 'string' }, sessions: { type: 'string' }, seed: { type: 'string' } } });
    const options = { ...DEFAULTS };
    for (const [name, value] of Object.entries(values)) {
        if (!/^[1-9]\d{0,8}$/.test(value)) {
            throw new Error(`--${name} takes a whole number above 0, not "${value}".`);
        }
        options[name] = Number(value);
    }
    const limitSeconds = 600 + options.turns;
    // The backend leads its own process group, so a signal does not reach it.
    const stopped = new Promise((_, reject) => ['SIGINT', 'SIGTERM'].forEach(signal => process.on(signal, () => reject(new Error(`Stopped by ${signal}.`)))));
    const browser = await chromium.launch({ ...LAUNCH_OPTIONS, handleSIGINT: false, handleSIGTERM: false });
    const run = ide => withDeadline(Promise.race([runSoak(ide, options, console.log), stopped]), limitSeconds * 1000, `The run is not over after ${limitSeconds} s.`);
    await withIde(browser, ide => run(ide).catch(error => {
        console.error(ide.backend?.log.split('\n').filter(line => /ERROR/.test(line)).join('\n').slice(-3000));
        throw error;
    })).finally(() => browser.close());
}

main().then(() => console.log('No violation.'), error => {
    console.error(error.message);
    process.exit(1);
});
