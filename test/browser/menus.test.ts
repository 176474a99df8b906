import { expect, type Ide, test } from '../harness/fixtures';
import { heldReply } from '../harness/gate';
import { checkLook } from '../harness/look';
import { stillAlive } from '../harness/processes';
import { tool } from '../model/reply';

const SETTINGS = '../home/.claude/settings.json';
const EXTRA_MODELS = { modelPicker: { options: Array.from({ length: 9 }, (_, index) => ({ model: `extra-${index + 1}`, label: `Extra ${index + 1}` })) } };

/** Waits until the open menu takes answers. */
async function menu({ session }: Ide, title: string | RegExp) {
    const card = session.root.locator('.claude-menu-keys').getByRole('region', { name: title });
    await expect(card.getByRole('button', { name: 'Cancel' })).toBeEnabled();
    return card;
}

/** The CLI writes its configuration as it ends. */
async function closeSession(ide: Ide) {
    const pids = ide.agents.map(({ pid }) => pid);
    await ide.command('Close Tab');
    await expect.poll(() => stillAlive(pids)).toEqual([]);
}

test('start-up dialogs, a long list and a text field are answered', async ({ ide, page, sandbox, model }) => {
    sandbox.env.ANTHROPIC_API_KEY = 'scripted-key-0123456789abcdefghij';
    delete sandbox.env.ANTHROPIC_AUTH_TOKEN;
    await ide.start({ files: { '.mcp.json': { mcpServers: { one: { command: 'true' }, two: { command: 'true' } } } } });
    for (const width of [460, 800, 1400]) {
        await test.step(`in a window of ${width} px`, async () => {
            sandbox.configureClaude({ projects: {} });
            sandbox.write({ [SETTINGS]: EXTRA_MODELS, '.claude/settings.local.json': {} });
            await page.setViewportSize({ width, height: 850 });
            const session = await ide.newSession('Terminal', 'Waiting');
            await expect(session.prompt).toBeHidden();
            await (await menu(ide, 'Trust this folder?')).getByRole('button', { name: 'Yes, I trust this folder' }).click();
            const servers = await menu(ide, '2 new MCP servers');
            await servers.getByRole('checkbox', { name: 'one' }).uncheck();
            if (width === 1400) {
                await checkLook(ide, 'menu-checks');
            }
            await servers.getByRole('button', { name: 'Enable selected' }).click();
            await (await menu(ide, 'API key')).getByRole('button', { name: 'Yes' }).click();
            await session.expectState('Ready');
            expect(JSON.parse(sandbox.read('.claude/settings.local.json'))).toMatchObject({ enabledMcpjsonServers: ['two'], disabledMcpjsonServers: ['one'] });

            await session.send('/model');
            const models = await menu(ide, 'Select model');
            await expect(models.getByRole('radio')).toHaveCount(14);
            await expect(models.getByRole('radio').first()).toBeFocused();
            await models.getByRole('radio', { name: 'Extra 7' }).check();
            await page.keyboard.press('Enter');
            await expect(session.root.getByRole('combobox', { name: 'Model' })).toHaveValue('extra-7');
            await expect(session.prompt).toBeFocused();
            expect(JSON.parse(sandbox.read(SETTINGS)).model).toBeUndefined();

            await ide.turn(session, 'remember this');
            await session.send('/rewind');
            await (await menu(ide, 'Rewind')).getByRole('radio', { name: 'remember this' }).check();
            await page.keyboard.press('Enter');
            await expect(session.root.getByRole('radio', { name: 'Never mind' })).toBeVisible();
            await (await menu(ide, 'Rewind')).getByRole('textbox', { name: 'Summarize from here' }).fill(`keep the naïve ${width} bits`);
            if (width === 1400) {
                await checkLook(ide, 'menu');
            }
            await page.keyboard.press('Enter');
            await expect.poll(() => JSON.stringify(model.requests)).toContain(`keep the naïve ${width} bits`);
            await closeSession(ide);
        });
    }
});

test('menus of a running session', async ({ ide, page, sandbox, model }) => {
    await ide.start({ files: { [SETTINGS]: EXTRA_MODELS } });
    const session = await ide.newSession();

    await test.step('only a dialog without a card raises a menu, and the terminal can answer it', async () => {
        await page.evaluate(`window.raised = 0;
            new MutationObserver(() => raised ||= document.querySelectorAll('.claude-menu-keys').length).observe(document.body, { childList: true, subtree: true })`);
        model.script(tool('Bash', { command: 'touch made' }), `${'─'.repeat(30)}\nPick\n\n❯ 1. Yes\n  2. No\n\nenter to confirm · esc to cancel`);
        await session.send('go');
        await expect.poll(() => session.screen()).toContain('Do you want to proceed?');
        await session.button('Accept').click();
        await expect.poll(() => session.screen()).toMatch(/Pick[^]*2\. No/);
        await session.expectState('Ready');
        await session.prompt.fill('my draft');
        await session.focusTerminal();
        await page.keyboard.type('/theme');
        expect(await page.evaluate('raised')).toBe(0);
        await page.keyboard.press('Enter');
        await expect((await menu(ide, 'Theme')).getByRole('radio')).toHaveCount(8);
        await page.keyboard.press('ArrowDown');
        await expect.poll(() => session.screen()).toMatch(/❯ +Dark mode/);
        await page.keyboard.press('Enter');
        await expect(session.prompt).toHaveValue('my draft');
        await expect.poll(() => sandbox.read(SETTINGS)).toContain('"dark"');

        await session.prompt.fill('/theme');
        await page.keyboard.down('Enter');
        const themes = await menu(ide, 'Theme');
        await expect(themes.getByRole('radio', { name: 'Dark mode', exact: true })).toBeFocused();
        await page.keyboard.down('Enter');
        await page.keyboard.up('Enter');
        await themes.getByRole('button', { name: 'Cancel' }).click();
        await expect(session.prompt).toBeFocused();
        await expect.poll(() => session.screen()).not.toContain('Choose the text style');
    });

    await test.step('a menu takes or leaves the focus as the setting says, and keeps to its height', async () => {
        for (const [focus, typed, takes] of [['always', 'a draft', true], ['never', '', false]] as const) {
            await ide.changeSettings({ 'claude.menu.focus': focus, 'claude.menu.maxHeight': 100 });
            await session.prompt.fill(typed);
            await session.focusTerminal();
            await page.keyboard.type('/theme');
            await expect.poll(() => session.screen()).toMatch(/❯\s\/theme\s*\n─/);
            await page.keyboard.press('Enter');
            const card = await menu(ide, /theme/i);
            await expect(card.locator(':focus')).toHaveCount(Number(takes));
            await expect(card.getByRole('radio').last()).not.toBeInViewport();
            await card.getByRole('button', { name: 'Cancel' }).click();
            await expect.poll(() => session.screen()).not.toContain('Choose the text style');
        }
        await ide.changeSettings({ 'claude.menu.focus': 'fromEmptyPrompt', 'claude.menu.maxHeight': 320 });
    });

    await test.step('the model selector switches this session alone, and follows the terminal', async () => {
        const select = session.root.getByRole('combobox', { name: 'Model' });
        await expect(select).toHaveValue('default');
        await ide.turn(session, 'first');
        await expect(session.root.locator('.claude-status-bar')).toContainText(/\d+% context.*\$/);
        const before = sandbox.read(SETTINGS);
        await select.selectOption('extra-8');
        await expect(select).toHaveValue('extra-8');
        expect((await ide.turn(session, 'second')).body.model).toBe('extra-8');
        expect(sandbox.read(SETTINGS)).toBe(before);

        await session.send('/exit');
        await session.button('Resume').click();
        await session.expectState('Ready');
        expect((await ide.turn(session, 'third')).body.model).toBe('extra-8');

        await session.focusTerminal();
        await page.keyboard.type('/model extra-2');
        await page.keyboard.press('Enter');
        await (await menu(ide, 'Switch model?')).getByRole('button', { name: 'Yes' }).click();
        await expect(select).toHaveValue('extra-2');

        await ide.ask(session, 'take your time', heldReply('Thinking it over').reply);
        await session.expectState('Working');
        await select.selectOption('extra-3');
        await expect(select).toHaveValue('extra-3');
    });
});
