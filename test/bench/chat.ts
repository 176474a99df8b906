import type { Browser } from '@playwright/test';
import { setTimeout } from 'node:timers/promises';
import type { Ide } from '../harness/fixtures';
import { type ChatView, openOurChat, openPeerChat, sendPrompt } from './chat-views';
import { markdown, paced } from './long-reply';
import { alternate, median, type Row, withIde } from './measure';
import { PaintProbe } from './paint-probe';
import { peerApp } from './peer-app';

const ROUNDS = 3;
const SHORT_REPLIES = ['Aardvark', 'Bison', 'Cheetah', 'Dingo', 'Egret'];
const [FIRST_WORD, LAST_WORD] = ['Overture', 'Finale'];
/** Work that a view puts off until after the last paint, such as colouring, still blocks the user. */
const AFTERMATH = 1000;

/** Five short replies and then a long one, in one chat. */
async function converse({ page, model }: Ide, view: ChatView) {
    const probe = await PaintProbe.attach(page, view.transcript, [...SHORT_REPLIES, FIRST_WORD, LAST_WORD]);
    const short: number[] = [];
    for (const word of SHORT_REPLIES) {
        model.script(`${word} is my answer.`);
        await sendPrompt(view, 'Name an animal.');
        const { enter, painted } = await probe.waitFor(word);
        short.push(painted[word] - enter);
    }

    let lastByte: number;
    model.script({ pieces: paced(markdown(80_000, FIRST_WORD, LAST_WORD), () => lastByte = Date.now()) });
    await sendPrompt(view, 'Write the long guide.');
    await probe.waitFor(LAST_WORD);
    await setTimeout(AFTERMATH);
    const { enter, painted, blocking } = await probe.read();
    return { first: short[0], later: short.slice(1), longFirst: painted[FIRST_WORD] - enter, longLast: painted[LAST_WORD] - lastByte, blocking };
}

/** Our chat against that of @theia/ai-claude-code. */
export async function chat(browser: Browser): Promise<Row[]> {
    const app = peerApp();
    const run = (open: (ide: Ide) => Promise<ChatView>) => () => withIde(browser, async ide => converse(ide, await open(ide)));
    const { ours, baseline } = await alternate(ROUNDS, run(openOurChat), run(ide => openPeerChat(ide, app)));
    const row = (name: string, key: keyof typeof ours[0], goal: number) =>
        ({ name, ours: median(ours.flatMap(times => times[key])), baseline: median(baseline.flatMap(times => times[key])), goal });
    return [
        row('Enter to first paint, first prompt', 'first', 1 / 3),
        row('Enter to first paint, later prompts', 'later', 1 / 3),
        row('80,000-character reply: Enter to first paint', 'longFirst', 1 / 50),
        row('80,000-character reply: last byte to paint', 'longLast', 1 / 3),
        row('80,000-character reply: total blocking time', 'blocking', 1 / 2)
    ];
}
