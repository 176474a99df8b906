import type { Page } from '@playwright/test';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import type { Sandbox } from '../harness/sandbox';
import { Workbench } from '../harness/workbench';

const DAY = 86_400_000;
const dataFolder = (sandbox: Sandbox) => join(sandbox.home, '.theia/claude');
const historyFile = (sandbox: Sandbox) => `history/${createHash('sha256').update(`file://${encodeURI(sandbox.project)}`).digest('hex').slice(0, 32)}.json`;

/** The topmost dialog, or the view that the selector names. */
function viewOf(page: Page, selector = '.dialogBlock') {
    const root = page.locator(selector).last();
    const button = (name: string) => root.getByRole('button', { name, exact: true });
    const column = (index: number) => root.locator(`tbody td:nth-child(${index + 1})`);
    const row = (hasText: string) => root.locator('tbody tr', { hasText });
    return { root, button, column, row, texts: column(1), search: root.getByRole('searchbox'), press: (name: string) => button(name).click() };
}

async function press(page: Page, ...keys: string[]) {
    for (const key of keys) {
        await page.keyboard.press(key);
    }
}

async function addFavorite({ page, session }: Workbench, text: string) {
    await session.prompt.fill(text);
    await session.prompt.click({ button: 'right' });
    await page.locator('.lm-Menu-item', { hasText: 'Add to Favorites' }).click();
}

test('history, damaged stores and two windows', async ({ ide, page, browser, sandbox }) => {
    await test.step('history is walked without losing the draft, and is searched, kept, deleted and expired', async () => {
        const entries = [['recent '.repeat(30), 1], ['old', 10], ['older', 11], ['expired', 40]].map(([text, days]) => ({ id: text, text, time: Date.now() - Number(days) * DAY }));
        sandbox.write({ [historyFile(sandbox)]: { version: 1, entries }, 'history/other.json': { version: 1, entries } }, dataFolder(sandbox));
        const session = await ide.chat({ settings: { 'claude.history.ttlDays': 30, 'claude.history.maxDepth': 4 } });
        await expect.poll(() => sandbox.read(join(dataFolder(sandbox), 'history/other.json'))).not.toContain('expired');
        await ide.turn(session, 'first\nof two lines');
        await session.prompt.fill('half written');
        for (const [key, text] of [['Up', 'first\nof two lines'], ['Up', 'recent '.repeat(30)], ['Down', 'first\nof two lines'], ['Down', 'half written'],
            ['Down', 'half written']]) {
            await press(page, `Control+Arrow${key}`);
            await expect(session.prompt).toHaveValue(text);
        }
        await press(page, 'Control+ArrowUp');
        await expect(session.prompt).toHaveValue(/^first/);
        await ide.turn(session, 'second');
        await expect(session.prompt).toHaveValue('half written');

        const dialog = viewOf(page);
        await session.button('History').click();
        await expect(dialog.texts).toHaveText(['second', 'first of two lines', /^recent.{113}…$/, 'old']);
        await expect(dialog.column(2).first()).toHaveText(/^\d{4}-\d\d-\d\d \d\d:\d\d$/);
        await checkLook(ide, 'history', '.dialogBlock');
        const oldDay = (await dialog.column(2).last().textContent()).slice(0, 10);
        await dialog.press('Clear Older...');
        await dialog.root.getByRole('textbox').fill('2026-02-30');
        await expect(dialog.button('OK')).toBeDisabled();
        await dialog.root.getByRole('textbox').fill(oldDay);
        await dialog.press('OK');
        await expect(dialog.root).toContainText('and earlier (1)?');
        await dialog.press('Delete');
        await expect(dialog.texts).toHaveCount(3);
        await dialog.root.getByRole('grid').press('Space');
        await press(page, 'End', 'Space');
        await expect(dialog.button('Send')).toBeDisabled();
        await dialog.press('To Favorites');
        await expect(dialog.root).toContainText('favorites: 2');
        await dialog.search.fill('RECENT');
        await dialog.press('Delete');
        await dialog.search.fill('');
        await expect(dialog.texts).toHaveText(['second', 'first of two lines']);
        await dialog.row('first').dblclick();
        await expect(session.prompt).toHaveValue('half written\nfirst\nof two lines');
        await press(page, 'Control+z');
        await expect(session.prompt).toHaveValue('half written');

        await press(page, 'Control+ArrowUp');
        await expect(session.prompt).toHaveValue('second');
        await ide.reload();
        await expect(session.prompt).toHaveValue('half written\nsecond');
        expect(sandbox.list()).toEqual([]);
    });

    await test.step('damaged stores are set aside, and two windows that add at once lose nothing and see each other', async () => {
        await ide.changeSettings({ 'claude.history.maxDepth': undefined });
        const damaged = ['favorites.json', historyFile(sandbox)];
        sandbox.write(Object.fromEntries(damaged.map(name => [name, '{"version": 1, "cut off'])), dataFolder(sandbox));
        await ide.session.prompt.press('Control+ArrowUp');
        await ide.session.button('Favorites').click();
        await expect(ide.dialog).toContainText('No favorites yet.');
        await viewOf(page).press('Close');
        for (const name of damaged) {
            await expect(page.locator('.theia-notification-toasts')).toContainText(`${name.split('/').at(-1)} could not be read`);
            const aside = sandbox.list(dataFolder(sandbox)).find(file => file.startsWith(`${name}.unreadable`));
            expect(sandbox.read(join(dataFolder(sandbox), aside))).toBe('{"version": 1, "cut off');
        }
        await ide.command('Clear All Notifications');
        await ide.session.button('History').click();
        await expect(ide.dialog).toContainText('No prompts in this folder');
        await checkLook(ide, 'history-empty', '.dialogBlock');
        await viewOf(page).press('Close');
        const other = await new Workbench(await browser.newPage()).load(ide.backend.url);
        await other.session.expectState('Ready');
        await other.newSession('Chat');

        const texts = [['a1', 'a2', 'a3'], ['b1', 'b2', 'b3']];
        await Promise.all([ide, other].map(async (window, index) => {
            for (const text of texts[index]) {
                await addFavorite(window, text);
                await window.session.send(text);
            }
        }));
        for (const name of ['Favorites...', 'Prompt History...']) {
            const [here, there] = [viewOf(page), viewOf(other.page)];
            await Promise.all([ide, other].map(window => window.command(`Claude: ${name}`)));
            for (const view of [here, there]) {
                await expect.poll(async () => (await view.texts.allTextContents()).sort()).toEqual(texts.flat());
            }
            await there.row('a2').click();
            await there.press('Delete');
            if (name === 'Favorites...') {
                await there.press('Delete');
            }
            await expect(here.texts).toHaveCount(5);
            await Promise.all([here, there].map(view => view.press('Close')));
        }
        await other.page.close();
    });
});

test('favorites are edited, ordered, made global and given shortcuts that conflict with nothing', async ({ ide, page, sandbox }) => {
    const elsewhere = { id: 'x', text: 'elsewhere', folder: 'file:///elsewhere', shortcut: 'alt+ctrlcmd+8' };
    sandbox.write({ 'favorites.json': { version: 1, favorites: [elsewhere] } }, dataFolder(sandbox));
    const session = await ide.chat();
    const dialog = viewOf(page);
    for (const text of ['alpha', 'beta', 'alpha', 'gamma']) {
        await addFavorite(ide, text);
    }
    await session.prompt.fill('');
    await session.button('Favorites').click();
    await expect(dialog.texts).toHaveText(['alpha', 'beta', 'gamma']);
    await dialog.press('Move Down');
    await expect(dialog.texts).toHaveText(['beta', 'alpha', 'gamma']);
    await dialog.press('Edit');
    await dialog.root.getByRole('textbox').fill('<b>alpha</b>');
    await checkLook(ide, 'favorite-editor', '.dialogOverlay:not([inert]) .dialogBlock');
    await dialog.press('OK');
    await expect(dialog.texts).toHaveText(['beta', '<b>alpha</b>', 'gamma']);

    await dialog.press('Assign Shortcut');
    for (const [key, message] of [['a', 'Start with Ctrl'], ['F1', 'conflicts with F1'], ['Control+Enter', /conflicts|editing/], ['Control+k', 'conflicts with Ctrl+K']] as const) {
        await dialog.root.getByRole('textbox').press('Backspace');
        await press(page, key);
        await expect(dialog.root.getByRole('status')).toContainText(message);
        await expect(dialog.button('OK')).toBeDisabled();
    }
    await press(page, 'g');
    await expect(dialog.root.getByRole('status')).toContainText('will not work where Ctrl+K');
    await press(page, 'Enter');
    await expect(dialog.column(2)).toHaveText(['', 'Ctrl+K G', '']);
    await expect(dialog.button('Assign Shortcut')).toBeFocused();
    await dialog.press('To Global');
    await expect(dialog.column(3)).toHaveText(['Project', 'Project', 'Global']);
    await expect(dialog.button('Delete')).toBeDisabled();
    await dialog.row('beta').click();
    await dialog.press('Assign Shortcut');
    await dialog.root.getByRole('textbox').press('Control+k');
    await press(page, 'g', 'h');
    await expect(dialog.root).toContainText('conflicts with that of the favorite "<b>alpha</b>"');
    await checkLook(ide, 'shortcut', '.dialogOverlay:not([inert]) .dialogBlock');
    await press(page, 'Tab');
    await expect(dialog.button('Clear')).toBeFocused();
    await press(page, 'Shift+Tab', 'Escape');
    await dialog.press('Assign Shortcut');
    await dialog.root.getByRole('textbox').press('Control+Alt+8');
    await dialog.press('OK');
    await expect(dialog.column(2).first()).toHaveText('Ctrl+Alt+8');
    await checkLook(ide, 'favorites', '.dialogBlock');
    await dialog.press('To Global');
    await expect(page.locator('.theia-notification-toasts')).toContainText('the favorite "elsewhere"');
    await dialog.search.fill('gam');
    await press(page, 'Enter');
    await expect(session.prompt).toHaveValue('gamma');
    await press(page, 'Control+Alt+8');
    await expect(session.prompt).toHaveValue('beta');

    await ide.reload();
    await ide.command('Claude: Open Global Favorites');
    const global = viewOf(page, '.claude-favorites-page');
    await global.press('Add');
    await dialog.root.getByRole('textbox').fill('delta');
    await press(page, 'Control+Enter');
    await expect(global.texts).toHaveText(['<b>alpha</b>', 'delta']);
    await checkLook(ide, 'global-favorites', '.claude-favorites-page');
    await press(page, 'Control+k', 'g');
    await expect(session.prompt).toHaveValue('beta\n<b>alpha</b>');
    await ide.command('Claude Favorite: delta');
    await expect(session.prompt).toHaveValue(/\ndelta$/);
    await ide.command('Claude: Open Global Favorites');
    await global.root.getByRole('checkbox', { name: 'Select All' }).check();
    await global.press('Delete');
    await dialog.press('Delete');
    await expect(global.root).toContainText('No favorites yet.');

    await ide.newSession('Terminal');
    await press(page, 'Control+Alt+8');
    await expect(session.prompt).toHaveValue('beta');
    await press(page, 'Enter');
    await expect.poll(() => ide.model.turns.length).toBe(1);
    await press(page, 'Control+ArrowUp');
    await expect(session.prompt).toHaveValue('beta');
    await press(page, 'Control+ArrowDown');
    await expect(session.prompt).toHaveValue('');
    expect(sandbox.list()).toEqual([]);
});
