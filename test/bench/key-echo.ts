import { type Browser, expect } from '@playwright/test';
import type { Ide } from '../harness/fixtures';
import { CLAUDE } from '../harness/sandbox';
import { TERMINALS } from '../harness/session-tab';
import { alternate, median, type Row, withIde } from './measure';

/** Types into the CLI in the terminal that has the focus, and times each key until the terminal has parsed its echo. */
async function typeKeys({ page }: Ide) {
    await page.evaluate(`window.terminal = ${TERMINALS}.find(({ node }) => node.contains(document.activeElement));
        window.shown = () => terminal.buffer.getLines(0, terminal.buffer.length, true).join('\\n')`);
    await expect.poll(() => page.evaluate('shown()'), { timeout: 30_000 }).toContain('mode on');
    const times: number[] = [];
    let typed = '';
    for (const key of 'thequickbrownfoxjumpsoverthelazydog') {
        typed += key;
        await page.evaluate(`window.echo = new Promise(resolve => addEventListener('keydown', ({ timeStamp }) => {
            const listener = terminal.getTerminal().onWriteParsed(() => {
                if (shown().includes('❯\\u00a0${typed}')) {
                    listener.dispose();
                    const time = performance.now() - timeStamp;
                    setTimeout(() => resolve(time), 80); // a fast typist's pause
                }
            });
        }, { capture: true, once: true })); 0`);
        await page.keyboard.press(key);
        times.push(await page.evaluate('echo'));
    }
    return times;
}

export async function keyEcho(browser: Browser): Promise<Row[]> {
    const time = (open: (ide: Ide) => Promise<void>) => withIde(browser, async ide => {
        await ide.start({ settings: { 'terminal.integrated.shell.linux': CLAUDE, 'terminal.integrated.shell.osx': CLAUDE, 'terminal.integrated.shellArgs.osx': [] } });
        await open(ide);
        return typeKeys(ide);
    });
    const { ours, baseline } = await alternate(2, () => time(async ide => (await ide.newSession()).focusTerminal()), () => time(async ide => {
        await ide.command('Terminal: Create New Terminal');
        await ide.page.locator('.xterm-screen:visible').click({ position: { x: 200, y: 5 } });
    }));
    return [{ name: 'Key echo, against a plain Theia terminal running the same CLI', ours: median(ours.flat()), baseline: median(baseline.flat()), goal: 1.1 }];
}
