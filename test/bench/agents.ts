import type { Browser } from '@playwright/test';
import { setTimeout } from 'node:timers/promises';
import { AGENTS } from '../agents/all';
import type { AgentFixture } from '../agents/fixture';
import type { Ide } from '../harness/fixtures';
import { alternate, median, type Row, withIde } from './measure';
import { PaintProbe } from './paint-probe';

const WARM_UP = 2;
const ROUNDS = 11;
const TWO_FRAMES = 2000 / 60;
/** Keeps the other side's last turn, and this script's own calls to the page, off the cores while a prompt is timed. */
const QUIET_MS = 300;
const PROMPT = 'Name an animal.';

async function measure(ide: Ide, agent: AgentFixture): Promise<Row> {
    const { model, settings } = await agent.setUp(ide.sandbox);
    const session = await ide.chat({ settings: { ...settings, 'claude.defaultAgent': agent.id, 'claude.chat.suggestPrompts': false } });
    const bare = await agent.bare(ide.sandbox, settings);
    try {
        const words = Array.from({ length: WARM_UP + ROUNDS }, (_, round) => `Beast${round}x`);
        const probe = await PaintProbe.attach(ide.page, '.claude-session [role=log]', words);
        const { ours, baseline } = await alternate(words.length, async () => {
            const word = words.shift();
            model.script(`${word} is my answer.`);
            await session.prompt.fill(PROMPT);
            await setTimeout(QUIET_MS);
            await ide.page.keyboard.press('Enter');
            await setTimeout(QUIET_MS);
            const { enter, painted } = await probe.waitFor(word);
            await session.expectState('Ready');
            return painted[word] - enter;
        }, async () => {
            await setTimeout(QUIET_MS);
            model.script('Beast is my answer.');
            return bare.turn(PROMPT);
        });
        const [painted, direct] = [ours, baseline].map(times => median(times.slice(WARM_UP)));
        return { name: `Enter to first paint with ${agent.id}, against its bare protocol`, ours: painted, baseline: direct, goal: (direct + TWO_FRAMES) / direct };
    } finally {
        await bare.stop();
        await model.stop();
    }
}

export async function agents(browser: Browser): Promise<Row[]> {
    const rows = [];
    for (const agent of AGENTS) {
        if (agent.missing) {
            console.error(`${agent.id} is left out. ${agent.missing}`);
        } else {
            rows.push(await withIde(browser, ide => measure(ide, agent)));
        }
    }
    return rows;
}
