import { chromium } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { LAUNCH_OPTIONS } from '../harness/browser';
import { actions } from './actions';
import { agents } from './agents';
import { bundle } from './bundle';
import { chart } from './chart';
import { chat } from './chat';
import { completion } from './completion';
import { frames } from './frames';
import { guardedCall } from './guarded-call';
import { history } from './history';
import { keyEcho } from './key-echo';
import { load } from './load';
import { proxy } from './proxy';
import { startUp } from './start-up';
import { tools } from './tools';

const SUITES = { 'start-up': startUp, 'key-echo': keyEcho, chat, frames, 'guarded-call': guardedCall, completion, history, proxy, tools, agents, actions, load, bundle };

async function main() {
    const { values: { json, svg }, positionals } = parseArgs({ options: { json: { type: 'string' }, svg: { type: 'string' } }, allowPositionals: true });
    const unknown = positionals.find(name => !(name in SUITES));
    if (unknown) {
        throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(SUITES).join(', ')}.`);
    }
    const browser = await chromium.launch(LAUNCH_OPTIONS);
    const rows = [];
    console.log('| Measure | Ours (ms) | Baseline (ms) | Ratio | Goal | Met |\n|---|--:|--:|--:|--:|---|');
    try {
        for (const suite of positionals.length ? positionals : Object.keys(SUITES)) {
            for (const { name, ours, baseline, goal } of await SUITES[suite](browser)) {
                const ratio = ours === baseline ? 1 : ours / baseline;
                rows.push({ name, ours, baseline, ratio, goal, met: ratio <= goal });
                console.log(`| ${name} | ${ours.toFixed(1)} | ${baseline.toFixed(1)} | ${ratio.toFixed(3)} | ${+goal.toFixed(3)} | ${ratio <= goal ? 'yes' : 'no'} |`);
            }
        }
    } finally {
        await browser.close();
    }
    if (json) {
        writeFileSync(json, JSON.stringify(rows, undefined, 2));
    }
    if (svg) {
        writeFileSync(svg, chart(rows));
    }
}

main();
