import { type Browser, expect } from '@playwright/test';
import { setTimeout } from 'node:timers/promises';
import type { Ide } from '../harness/fixtures';
import { gate } from '../harness/gate';
import { openOurChat, sendPrompt } from './chat-views';
import { markdown, paced } from './long-reply';
import { alternate, median, type Row, withIde } from './measure';
import { PaintProbe } from './paint-probe';

const ROUNDS = 3;
const GOAL = 1.2;
/** Every reply ends with the same two parts of this length: one that warms the code up, and one that is measured. */
const PART_LENGTH = 20_000;
const BULK_DELTAS = /[^]{1,4000}/g;
const [LOADED, WARM, FINISHED] = ['Loaded', 'Warmed', 'Finale'];
const REST = 500;

/** A transcript of `rows` rows, the last of which is a reply of `length` characters. */
interface Load {
    rows: number;
    length: number;
}

/** The processor time of the page's main thread, per frame that changes the transcript, at the end of the last reply. */
async function frameTime(ide: Ide, { rows, length }: Load) {
    const view = await openOurChat(ide);
    const probe = await PaintProbe.attach(ide.page, view.transcript, [LOADED, WARM, FINISHED]);
    const devTools = await ide.page.context().newCDPSession(ide.page);
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const totalsAt = async (word: string) => {
        const { frames } = await probe.waitFor(word);
        const { metrics } = await devTools.send('Performance.getMetrics');
        return { frames, time: 1000 * metrics.find(({ name }) => name === 'TaskDuration').value };
    };

    const [warmUp, measured] = [gate(), gate()];
    async function* pieces() {
        yield* markdown(length - 2 * PART_LENGTH, 'First', LOADED).match(BULK_DELTAS);
        await warmUp.opened;
        yield* paced(markdown(PART_LENGTH, 'Second', WARM));
        await measured.opened;
        yield* paced(markdown(PART_LENGTH, 'Third', FINISHED));
    }
    // The prompt and the long reply are rows too.
    ide.model.script([...Array.from({ length: rows - 2 }, (_, row) => `Row ${row} has **bold** text and \`code\`.`), { pieces: pieces() }]);
    await sendPrompt(view, 'Write the long guide.');
    await probe.waitFor(LOADED);
    await setTimeout(REST);
    warmUp.open();
    const before = await totalsAt(WARM);
    measured.open();
    const after = await totalsAt(FINISHED);
    await expect(ide.page.locator('.claude-earlier'), 'The window must hold every row.').toHaveCount(0);
    return (after.time - before.time) / (after.frames - before.frames);
}

/** Our chat under a heavy load against itself under a light one. */
export async function frames(browser: Browser): Promise<Row[]> {
    const compare = async (name: string, heavy: Load, light: Load) => {
        const run = (load: Load) => () => withIde(browser, ide => frameTime(ide, load));
        const { ours, baseline } = await alternate(ROUNDS, run(heavy), run(light));
        return { name, ours: median(ours), baseline: median(baseline), goal: GOAL };
    };
    return [
        await compare('Frame time at 10,000 rows, against 100 rows', { rows: 10_000, length: 80_000 }, { rows: 100, length: 80_000 }),
        await compare('Frame time in an 800,000-character reply, against 80,000', { rows: 2, length: 800_000 }, { rows: 2, length: 80_000 })
    ];
}
