import type { Locator } from '@playwright/test';
import { existsSync } from 'node:fs';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';

test('keys and mentions', async ({ ide, page, model, sandbox }) => {
    sandbox.write({ 'second/lib/order-total.ts': '', 'both.code-workspace': { folders: [{ path: 'my café' }, { path: 'second' }] } }, sandbox.base);
    const session = await ide.chat({
        workspace: `${sandbox.base}/both.code-workspace`,
        settings: { 'security.workspace.trust.enabled': false, 'claude.prompt.sendKey': 'Alt+Enter', 'claude.prompt.newlineKey': 'Enter' },
        files: { '.hidden': '', 'my docs/Read Me.md': 'spaced text', 'src/app.ts': '', 'src/deep/OrderList.ts': '', 'top.txt': '' }
    });

    await test.step('the send and newline keys follow their settings, which cannot be equal', async () => {
        await page.keyboard.type('one\ntwo');
        await expect(session.prompt).toHaveValue('one\ntwo');
        await page.keyboard.press('Alt+Enter');
        await expect.poll(() => model.turns[0]?.news).toContain('one\ntwo');
        await page.keyboard.type('three');
        await page.keyboard.press('Control+Enter');
        await expect(session.rows('user')).toHaveCount(2);
        await expect(session.root.locator('.claude-status-bar')).toContainText(/\d+% context\$0\.\d+/);

        const settings = () => JSON.parse(sandbox.read('../home/.theia/settings.json'));
        sandbox.write({ '.theia/settings.json': { ...settings(), 'claude.prompt.sendKey': 'Enter' } }, sandbox.home);
        await expect.poll(() => settings()['claude.prompt.newlineKey']).toBe('Alt+Enter');
        await session.prompt.focus();
        await page.keyboard.type('four');
        await page.keyboard.press('Alt+Enter');
        await page.keyboard.type('five\n');
        await expect(session.rows('user').last()).toHaveText('four\nfive');
    });

    await test.step('@ completes by folder and by search across roots, and mentions are marked', async () => {
        const options = page.getByRole('listbox', { name: 'Completions' }).getByRole('option');
        await page.keyboard.type('see @');
        await expect(options).toHaveText(['..', 'my docs/', 'src/', 'top.txt']);
        await page.keyboard.press('ArrowDown');
        await page.keyboard.press('Enter');
        await expect(options).toHaveText(['..', 'Read Me.md']);
        await page.keyboard.press('Enter');
        await expect(session.prompt).toHaveValue('see @');
        await options.getByText('my docs/').dblclick();
        await options.getByText('Read Me.md').click();
        await expect(session.prompt).toHaveValue('see @"my docs/Read Me.md" ');

        await page.keyboard.type('@sr');
        await expect(options.first()).toHaveText('src/');
        await page.keyboard.press('Space');
        await page.keyboard.type('@order');
        await expect(options).toHaveText([/OrderList.ts\s*src\/deep/, /order-total.ts\s*\/.*second\/lib/, '..']);
        await checkLook(ide, 'mentions');
        await page.keyboard.press('Escape');
        await expect(options).toHaveCount(0);
        await page.keyboard.type(' @ordlst');
        await page.keyboard.press('Tab');
        await expect(session.root.locator('mark')).toHaveText(['@"my docs/Read Me.md"', '@src/', '@order', '@src/deep/OrderList.ts']);
        await page.keyboard.type('@nobody\n');
        await expect.poll(() => model.turns[3]?.news).toContain('spaced text');
    });
});

test('what is dropped or pasted becomes a path, a package or an upload; the menu edits', async ({ ide, page, sandbox }) => {
    sandbox.write({ 'far away.txt': 'x' }, sandbox.home);
    await ide.start({ files: { 'my notes.txt': 'x', 'src/main/java/com/example/A.java': '', 'docs/a.md': '' }, settings: { 'explorer.compactFolders': true } });
    await ide.showExplorer();
    await ide.openFile('my notes.txt');
    const session = await ide.newSession();
    const expectAndClear = async (text: string | RegExp) => {
        await expect(session.prompt).toHaveValue(text);
        await session.prompt.fill('');
    };
    const drop = (types: Record<string, string>, size?: number) => session.prompt.evaluate((box, given) => {
        const dataTransfer = new DataTransfer();
        Object.entries(given.types).forEach(([type, value]) => dataTransfer.setData(type, value));
        [given.size].filter(Boolean).forEach(length => dataTransfer.items.add(new File(['from my laptop'.padEnd(length)], 'a report.txt')));
        box.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, { types, size });
    const drag = async (source: Locator) => {
        await source.hover();
        await page.mouse.down();
        const { x, y } = await session.prompt.boundingBox();
        await page.mouse.move(x + 50, y + 10, { steps: 30 });
        await page.mouse.move(x + 55, y + 10, { steps: 3 });
        await page.mouse.up();
    };

    await drag(page.locator('#files').getByText('docs'));
    await expectAndClear('docs ');
    await drop({ 'theia-editor-dnd': [sandbox.path('src/main/java/com/example'), `${sandbox.home}/far away.txt`].map(path => `file://${encodeURI(path)}`).join('\n') });
    await expectAndClear(`com.example @"${sandbox.home}/far away.txt" `);

    await drag(ide.tab('my notes.txt'));
    await expectAndClear('"my notes.txt" ');
    await expect(ide.editor).toBeVisible();

    await ide.clipboard();
    await page.locator('#files').getByText('docs').click();
    await page.keyboard.press('Control+c');
    await session.prompt.fill('look at');
    await page.keyboard.press('Control+v');
    await expect(session.prompt).toHaveValue('look at docs ');
    for (const [item, text] of [['Select All', 'look at docs '], ['Cut', ''], ['Paste', 'look at docs '], ['Clear', '']]) {
        await session.prompt.click({ button: 'right', position: { x: 20, y: 12 } });
        await page.locator('.lm-Menu-item', { hasText: item }).click();
        await expect(session.prompt).toHaveValue(text);
    }

    await drop({}, 33 * 2 ** 20);
    await expect(page.locator('.theia-notification-message').first()).toContainText('larger than 32 MB');
    await drop({}, 20);
    await expect(session.prompt).toHaveValue(/^@".*a report.txt" $/);
    const text = await session.prompt.inputValue();
    expect((await ide.turn(session, text)).news).toContain('from my laptop');
    await ide.closeTab(/Claude|Scripted/);
    await expect.poll(() => existsSync(text.split('"')[1])).toBe(false);
});
