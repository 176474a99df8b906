import { expect, test } from '../harness/fixtures';
import { heldReply } from '../harness/gate';
import { TERMINALS } from '../harness/session-tab';
import { tool } from '../model/reply';

test('the explorer and the status bar open sessions, each in its folder', async ({ ide, page, sandbox }) => {
    await ide.start({ files: { 'sub/a.txt': '' } });
    await ide.showExplorer();
    await page.locator('#files').getByText('sub').click({ button: 'right' });
    await page.locator('.lm-Menu').getByText('Open with Claude').click();
    await ide.session.expectState('Ready');
    expect((await ide.turn(ide.session, 'where', tool('Bash', { command: 'pwd' }))).toolResults[0]).toBe(sandbox.path('sub'));

    await page.locator('#status-bar-claude').click();
    await expect(ide.tab('Claude: my café')).toBeVisible();
    await ide.session.expectState('Ready');
    await expect(ide.session.prompt).toBeFocused();
    expect(ide.agents).toHaveLength(2);
});

test('the status bar follows the CLI, and Shift+Tab cycles the mode from either side', async ({ ide, page, model, sandbox }) => {
    sandbox.write({ '.claude/settings.json': { statusLine: { type: 'command', command: 'echo my own line' } } }, sandbox.home);
    await ide.start();
    const session = await ide.newSession();
    await expect(session.root.locator('.claude-status-bar')).toContainText(/\w+ \d.*v2\.\d+\.\d+/);
    await expect.poll(() => session.screen()).toContain('my own line');

    for (const [mode, footer] of [['acceptEdits', 'accept edits on'], ['plan', 'plan mode on'], ['default', 'manual mode on']]) {
        await session.prompt.press('Shift+Tab');
        await expect(session.mode).toHaveValue(mode);
        await expect.poll(() => session.screen()).toContain(footer);
    }
    await session.focusTerminal();
    await page.keyboard.press('Shift+Tab');
    await expect(session.mode).toHaveValue('acceptEdits');
    await session.mode.selectOption('Ask on Edit');
    await expect.poll(() => session.screen()).toContain('manual mode on');

    await expect(session.button('Stop')).toBeDisabled();
    await ide.ask(session, 'take your time', heldReply('Thinking it over').reply);
    await expect.poll(() => model.turns.length).toBe(1);
    await session.expectState('Working');
    await session.button('Stop').click();
    await session.expectState('Ready');
    expect((await ide.turn(session, 'something else')).blocks.at(-1).text).toBe('something else');
});

test('a long prompt arrives as the user\'s own words, and control characters stay out of the terminal', async ({ ide }) => {
    await ide.start();
    const session = await ide.newSession();
    const long = [...Array.from({ length: 200 }, (_, line) => `${line}. naïve 漢字 😀 line`), '', 'word '.repeat(600).trim(), 'ends in \\'].join('\n');
    const request = await ide.turn(session, long);
    expect(request.news).toContain(long);
    expect(request.news).not.toContain('pasted_content');
    expect((await ide.turn(session, 'a\x1b[201~\x1b[Zb')).news).toContain('a[201~[Zb');
    await expect(session.mode).toHaveValue('default');
});

test('the terminal takes Shift+Enter and Ctrl+J, and what is typed there survives a prompt from the box', async ({ ide, page, model }) => {
    await ide.start({ files: { 'a.txt': 'hello\n' } });
    await ide.openFile('a.txt');
    const session = await ide.newSession();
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
    await expect.poll(() => model.turns[1]?.news).toMatch(/first\nsecond\nthird[^]*a\.txt open in the IDE/);
});

test('a prompt never answers a dialog, and is not lost', async ({ ide, page, model }) => {
    await ide.start({ settings: { 'claude.menu.focus': 'hide' } });
    const session = await ide.newSession();
    await session.send('/model');
    await expect.poll(() => session.screen()).toContain('Select model');
    await session.send('2');
    await expect(page.locator('.theia-notification-toasts')).toContainText('has a dialog open');
    await expect(session.prompt).toHaveValue('2');
    expect(await session.screen()).toContain('Select model');
    expect(model.turns).toHaveLength(0);
});

test('a redraw that arrives in pieces is painted whole', async ({ ide, page, sandbox }) => {
    sandbox.write({
        cli: `#!/usr/bin/env node
            process.stdin.setRawMode(true);
            process.stdout.write('\\x1b]7501;state=idle\\x07');
            process.stdin.once('data', async () => {
                const frame = '\\x1b[?2026h\\x1b[2J<' + 'x'.repeat(25000) + '>\\x1b[?2026l';
                for (let at = 0; at < frame.length; at += 2000) {
                    await new Promise(done => process.stdout.write(frame.slice(at, at + 2000), () => setTimeout(done, 2)));
                }
            });`
    }, sandbox.home);
    await ide.start({ settings: { 'claude.executablePath': '~/cli' } });
    const session = await ide.newSession('Terminal', 'Starting');
    await page.evaluate(`window.painted = [];
        const xterm = ${TERMINALS}.find(({ kind }) => kind === 'claude').getTerminal(), write = xterm.write.bind(xterm);
        xterm.write = data => { painted.push(data.split('x').length - 1); write(data); }; 0`);
    await session.focusTerminal();
    await page.keyboard.press('a');
    await expect.poll(() => page.evaluate('painted.filter(Boolean)')).toEqual([25000]);
});
