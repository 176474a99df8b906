import { type Browser, expect } from '@playwright/test';
import { setTimeout } from 'node:timers/promises';
import type { Ide } from '../harness/fixtures';
import { median, type Row, withIde } from './measure';
import { PaintProbe } from './paint-probe';

const WORDS = ['order', 'cart', 'user', 'index', 'model', 'view', 'store', 'route', 'parse', 'theme'];
const TARGETS = ['Aardvark', 'Bison', 'Cheetah', 'Dingo', 'Egret', 'Ferret', 'Gazelle'];
/** Between opening the search and typing, and between searches. */
const PAUSE = 150;

function layFiles({ sandbox }: Ide, count: number) {
    const word = (index: number, digit: number) => WORDS[Math.floor(index / 10 ** digit) % 10];
    const names = Array.from({ length: count }, (_, index) => `${word(index, 4)}/${word(index, 3)}/${word(index, 2)}/${word(index, 1)}-${word(index, 0)}.ts`);
    sandbox.write(Object.fromEntries([...names, ...TARGETS.map((name, index) => `${WORDS[index]}/store/view/${name}Keeper.ts`)].map(name => [name, ''])));
}

/** From typing a name until the one file that has it is painted in the list. Each search starts afresh. */
async function search({ page }: Ide, list: string, open: () => Promise<void>) {
    await open();
    const probe = await PaintProbe.attach(page, list, TARGETS.map(name => `${name}Keeper`));
    await page.evaluate('addEventListener("input", () => window.typedAt = Date.now(), true)');
    const times: number[] = [];
    for (const name of TARGETS) {
        await page.keyboard.press('Escape');
        await open();
        await setTimeout(PAUSE);
        await page.keyboard.insertText(name.toLowerCase());
        times.push((await probe.waitFor(`${name}Keeper`)).painted[`${name}Keeper`] - await page.evaluate<number>('typedAt'));
    }
    await page.keyboard.press('Escape');
    return median(times);
}

export async function completion(browser: Browser): Promise<Row[]> {
    const rows: Row[] = [];
    for (const count of [1000, 100_000]) {
        rows.push(await withIde(browser, async ide => {
            layFiles(ide, count);
            const session = await ide.chat({ settings: { 'files.watcherExclude': { '**': true } } });
            const baseline = await search(ide, '.quick-input-list', async () => {
                await ide.page.keyboard.press('Control+p');
                await expect(ide.page.locator('.quick-input-widget input[type=text]')).toBeFocused();
            });
            const ours = await search(ide, '.claude-prompt', async () => {
                await session.prompt.fill('');
                await ide.page.keyboard.type('@');
            });
            return { name: `Path completion in ${count.toLocaleString('en')} files, against Theia's Go to File`, ours, baseline, goal: 1 };
        }));
    }
    return rows;
}
