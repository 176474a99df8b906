import { expect, test } from '../harness/fixtures';
import { heldReply } from '../harness/gate';
import { TERMINALS } from '../harness/session-tab';
import { tool } from '../model/reply';

test('a terminal session', async ({ ide, page, model, sandbox }) => {
    sandbox.write({ '.claude/settings.json': { statusLine: { type: 'command', command: 'echo my own line' } } }, sandbox.home);
    await ide.start({ files: { 'a.txt': 'hello\n', 'sub/b.txt': '' } });
    const { session } = ide;

    await test.step('the explorer and the status bar open sessions, each in its folder', async () => {
        await ide.showExplorer();
        await page.locator('#files').getByText('sub').click({ button: 'right' });
        await page.locator('.lm-Menu').getByText('Open with Claude').click();
        await session.expectState('Ready');
        expect((await ide.turn(session, 'where', tool('Bash', { command: 'pwd' }))).toolResults[0]).toBe(sandbox.path('sub'));

        await page.locator('#status-bar-claude').click();
        await expect(ide.tab('Claude: my café')).toBeVisible();
        await session.expectState('Ready');
        await expect(session.prompt).toBeFocused();
        expect(ide.agents).toHaveLength(2);
    });

    await test.step('the status bar follows the CLI, and Shift+Tab cycles the mode from either side', async () => {
        await expect(session.root.locator('.claude-status-bar')).toContainText(/\w+ \d.*v2\.\d+\.\d+/);
        await expect.poll(() => session.screen()).toContain('my own line');

        for (const [mode, footer] of [['acceptEdits', 'accept edits on'], ['plan', 'plan mode on'], ['default', 'manual mode on']]) {
            await session.prompt.press('Shift+Tab');
            await expect(session.mode).toHaveValue(mode);
            await expect.poll(() => session.screen()).toContain(footer);
        }
        await page.keyboard.press('F6');
        await expect(session.root.locator('.xterm-helper-textarea')).toBeFocused();
        await page.keyboard.press('Shift+Tab');
        await expect(session.mode).toHaveValue('acceptEdits');
        await page.keyboard.press('F6');
        await expect(session.prompt).toBeFocused();
        await session.mode.selectOption('Ask on Edit');
        await expect.poll(() => session.screen()).toContain('manual mode on');

        await expect(session.button('Stop')).toBeDisabled();
        const before = model.turns.length;
        await ide.ask(session, 'take your time', heldReply('Thinking it over').reply);
        await expect.poll(() => model.turns.length).toBe(before + 1);
        await session.expectState('Working');
        await session.button('Stop').click();
        await session.expectState('Ready');
        expect((await ide.turn(session, 'something else')).blocks.at(-1).text).toBe('something else');
    });

    await test.step('the CLI\'s automatic theme follows the IDE\'s', async () => {
        const promptIsDark = () => page.evaluate(`(({ active }) => Array.from({ length: active.length }, (_, row) => active.getLine(row))
            .find(line => line.translateToString().includes('something else')).getCell(3).getBgColor() < 0x808080
        )(${TERMINALS}.find(({ kind, isVisible }) => kind === 'claude' && isVisible).getTerminal().buffer)`);
        for (const theme of ['light', 'dark', 'light']) {
            await ide.changeSettings({ 'workbench.colorTheme': theme });
            await expect.poll(promptIsDark).toBe(theme === 'dark');
        }
    });

    await test.step('a long prompt arrives as the user\'s own words, and control characters stay out of the terminal', async () => {
        const long = [...Array.from({ length: 200 }, (_, line) => `${line}. naïve 漢字 😀 line`), '', 'word '.repeat(600).trim(), 'ends in \\'].join('\n');
        const request = await ide.turn(session, long);
        expect(request.news).toContain(long);
        expect(request.news).not.toContain('pasted_content');
        expect((await ide.turn(session, 'a\x1b[201~\x1b[Zb')).news).toContain('a[201~[Zb');
        await expect(session.mode).toHaveValue('default');
    });

    await test.step('the terminal takes Shift+Enter and Ctrl+J, and what is typed there survives a prompt from the box', async () => {
        await ide.openFile('a.txt');
        await ide.newSession();
        await session.focusTerminal();
        for (const [text, key] of [['first', 'Shift+Enter'], ['second', 'Control+j']]) {
            await page.keyboard.type(text);
            await page.keyboard.press(key);
        }
        await page.keyboard.type('third');
        await expect.poll(() => session.screen()).toMatch(/first\s*\n\s*second\s*\n\s*third/);

        await session.button('a.txt').click();
        await expect(session.button('a.txt')).toHaveAttribute('aria-pressed', 'false');
        expect((await ide.turn(session, 'from the box')).news).not.toMatch(/second|a\.txt/);
        await session.button('a.txt').click();
        await expect(session.button('a.txt')).toHaveAttribute('aria-pressed', 'true');

        await expect.poll(() => session.screen()).toContain('third');
        await session.focusTerminal();
        await page.keyboard.press('Enter');
        await expect.poll(() => model.turns.at(-1).news).toMatch(/first\nsecond\nthird[^]*a\.txt open in the IDE/);
        await session.expectState('Ready');
    });

    await test.step('a prompt never answers a dialog, and is not lost', async () => {
        await ide.changeSettings({ 'claude.menu.focus': 'hide' });
        const before = model.turns.length;
        await session.send('/model');
        await expect.poll(() => session.screen()).toContain('Select model');
        await session.send('2');
        await expect(page.locator('.theia-notification-toasts')).toContainText('has a dialog open');
        await expect(session.prompt).toHaveValue('2');
        expect(await session.screen()).toContain('Select model');
        expect(model.turns).toHaveLength(before);
    });

    await test.step('a redraw that arrives in pieces is painted whole, and one that clears the scrollback keeps the reader\'s place', async () => {
        sandbox.write({
            cli: `#!/usr/bin/env node
                process.stdin.setRawMode(true);
                process.stdout.write('\\x1b]7501;state=idle\\x07');
                process.stdin.once('data', async () => {
                    const frame = '\\x1b[?2026h\\x1b[2J<' + 'x'.repeat(25000) + '>\\x1b[?2026l';
                    for (let at = 0; at < frame.length; at += 2000) {
                        await new Promise(done => process.stdout.write(frame.slice(at, at + 2000), () => setTimeout(done, 2)));
                    }
                    process.stdin.once('data', () => process.stdout.write('\\x1b[?2026h\\x1b[2J\\x1b[3J\\x1b[H' + 'y'.repeat(30000) + '\\x1b[?2026l'));
                });`
        }, sandbox.home);
        await ide.changeSettings({ 'claude.executablePath': '~/cli' });
        await ide.newSession('Terminal', 'Starting');
        await page.evaluate(`window.painted = [];
            window.xterm = ${TERMINALS}.find(({ kind, isVisible }) => kind === 'claude' && isVisible).getTerminal();
            const write = xterm.write.bind(xterm);
            xterm.write = (data, done) => { painted.push(data.split('x').length - 1); write(data, done); }; 0`);
        await session.focusTerminal();
        await page.keyboard.press('a');
        await expect.poll(() => page.evaluate('painted.filter(Boolean)')).toEqual([25000]);

        await expect.poll(() => session.screen()).toContain('x>');
        await page.evaluate('xterm.options.scrollOnUserInput = false; xterm.scrollToLine(40)');
        await page.keyboard.press('a');
        await expect.poll(() => session.screen()).toContain('yyy');
        await expect.poll(() => page.evaluate('xterm.buffer.active.viewportY')).toBe(40);
    });
});
