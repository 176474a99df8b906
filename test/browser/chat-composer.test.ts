import { expect, test } from '../harness/fixtures';
import { heldReply } from '../harness/gate';
import { checkLook } from '../harness/look';
import { tool } from '../model/reply';
import { closeSession, freshSession } from '../harness/between-steps';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

test('the queue, the chips and the keys of the prompt', async ({ ide, page, model, sandbox }) => {
    const session = await ide.chat({ files: { '.claude/commands/greet.md': '---\ndescription: Say hello\n---\nGreet $ARGUMENTS warmly.' } });

    await test.step('the queue can be reordered, edited and trimmed; /btw goes past it; Esc interrupts', async () => {
        const { reply, release } = heldReply('Working on it');
        await ide.ask(session, 'long job', reply);
        await expect(session.rows('text')).toHaveText('Working on it');
        for (const text of ['alpha', 'beta', 'gamma', 'delta']) {
            await session.send(text);
        }
        const queued = session.root.getByRole('list', { name: 'Queued prompts' }).getByRole('listitem');
        await expect(queued).toHaveCount(4);
        await queued.nth(1).getByRole('button', { name: 'Move Up' }).click();
        await expect(queued).toHaveText(['beta', 'alpha', 'gamma', 'delta']);
        await queued.nth(3).getByRole('button', { name: 'Remove' }).click();
        await queued.nth(2).getByRole('button', { name: 'Edit' }).click();
        await expect(session.prompt).toHaveValue('gamma');
        await session.send('gamma ray');
        await session.send('/btw what is this?');
        await expect(session.rows('notice')).toHaveText('what is this?A side answer.');
        await checkLook(ide, 'queue');
        release();
        await expect(session.rows('user')).toHaveText(['long job', 'beta', 'alpha', 'gamma ray']);
        await expect.poll(() => model.turns.length).toBe(4);
        expect(model.turns[3].conversation).not.toContain('what is this?');

        await ide.ask(session, 'endless', heldReply('So far').reply);
        await expect(session.rows('text').last()).toHaveText('So far');
        await session.prompt.press('Escape');
        await session.expectState('Ready');
        await expect(session.transcript).toContainText(/So far\s*Interrupted$/);
    });

    await test.step('the chips switch model, effort, thinking and mode in the running process', async () => {
        await freshSession(ide);
        const chip = name => session.root.getByRole('combobox', { name, exact: true });
        const choose = async (name, value) => {
            await chip(name).selectOption(value);
            await expect(chip(name)).toHaveValue(value);
        };
        const [{ pid }] = ide.agents;
        for (const label of await chip('Model').locator('option').allTextContents()) {
            expect(label).toMatch(/\d/);
        }
        await choose('Model', 'sonnet');
        await choose('Effort', 'low');
        await choose('Thinking', 'summarized');
        await session.prompt.press('Shift+Tab');
        await expect(session.mode).toHaveValue('acceptEdits');
        const { body } = await ide.turn(session, 'write', ide.write('a.txt', 'a\n'));
        expect(body).toMatchObject({ model: expect.stringContaining('sonnet'), output_config: { effort: 'low' }, thinking: { display: 'summarized' } });
        expect(sandbox.read('a.txt')).toBe('a\n');
        expect(ide.agents.map(agent => agent.pid)).toEqual([pid]);
        expect(sandbox.read('../home/.claude/settings.json')).not.toMatch(/sonnet|low/);
    });

    await test.step('the slash palette, the predicted prompt and an input method share the keys', async () => {
        await freshSession(ide);
        await session.prompt.pressSequentially('/');
        await expect(page.getByRole('option', { name: '/compact' })).toBeVisible();
        await checkLook(ide, 'palette');
        await session.prompt.pressSequentially('gre');
        await expect(page.getByRole('option', { selected: true, name: '/greet' })).toContainText('Say hello');
        await page.keyboard.press('Tab');
        await page.keyboard.type('Ada\n');
        await expect.poll(() => model.turns.at(-1)?.news).toContain('Greet Ada warmly.');

        model.fallback.suggestion = 'run the tests';
        await ide.turn(session, 'fix it');
        await expect(session.prompt).toHaveAttribute('placeholder', 'run the tests (Tab)');
        await page.keyboard.press('Tab');
        await expect(session.prompt).toHaveValue('run the tests');

        const devtools = await page.context().newCDPSession(page);
        await devtools.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
        await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 229 });
        await devtools.send('Input.insertText', { text: '日本' });
        await expect(session.prompt).toHaveValue('run the tests日本');
        await expect(session.rows('user')).toHaveCount(2);
    });
});

test('attachments and editor actions', async ({ ide, page, model, sandbox }) => {
    await ide.start({
        plugins: true,
        files: {
            'my notes.txt': 'remember the milk\n', 'old.txt': 'an old thought\n', 'docs/guide.md': '', 'code.txt': 'first\nsecond\n',
            'order.ts': 'export const count: number = \'three\';\n'
        },
        settings: { 'claude.defaultView': 'chat', 'claude.defaultMode': 'acceptEdits', 'files.watcherExclude': { '**': true } }
    });

    for (const view of ['Chat', 'Terminal'] as const) {
        await test.step(`${view}: attached files, folders, selections and images reach the model`, async () => {
            await ide.openFile('old.txt');
            await ide.closeTab('old.txt');
            await ide.openFile('my notes.txt');
            await ide.openFile('code.txt');
            await page.keyboard.press('Shift+End');
            const session = await ide.newSession(view);
            for (const source of ['Selection', 'my notes.txt', 'old.txt', 'Choose Folders...']) {
                await session.button('Attach').click();
                await ide.pick(source);
            }
            await page.locator('.theia-FileDialog').getByText('docs', { exact: true }).click();
            await page.getByRole('button', { name: 'Open', exact: true }).click();
            await session.prompt.evaluate((box, pixel) => {
                const transfer = name => {
                    const data = new DataTransfer();
                    data.items.add(new File([Uint8Array.from(atob(pixel), byte => byte.charCodeAt(0))], name, { type: 'image/png' }));
                    return data;
                };
                box.dispatchEvent(new ClipboardEvent('paste', { clipboardData: transfer('image.png'), bubbles: true }));
                box.dispatchEvent(new DragEvent('drop', { dataTransfer: transfer('screen shot.png'), bubbles: true }));
            }, PIXEL);
            await expect(session.root.getByRole('list', { name: 'Attachments' }).getByRole('listitem')).toHaveCount(view === 'Chat' ? 6 : 4);
            await expect(session.prompt).toHaveValue(view === 'Chat' ? '' : /image.png.*shot.png|shot.png.*image.png/);
            if (view === 'Chat') {
                await ide.closeTab('code.txt');
                await ide.closeTab('my notes.txt');
                await checkLook(ide, 'attachments');
            }

            const request = await ide.turn(session, `look ${await session.prompt.inputValue()}`);
            for (const expected of ['<selection>\nfirst', 'remember the milk', 'an old thought', 'guide.md']) {
                expect(request.news).toContain(expected);
            }
            expect(JSON.stringify(request.body.messages).match(/"type":"image"/g)).toHaveLength(2);
            expect(sandbox.list()).toHaveLength(6);
            await closeSession(ide);
        });
    }

    await test.step('editor actions hand code and problems to the chat, and its writes show without a watcher', async () => {
        await ide.showExplorer();
        await ide.openFile('order.ts');
        const { session } = ide;
        const fromMenu = async (label: string) => {
            await ide.editor.getByText('export').click();
            await page.keyboard.press('Control+a');
            await ide.editor.getByText('export').click({ button: 'right' });
            await page.locator('.lm-Menu-item', { hasText: label }).click();
        };
        await fromMenu('Explain with Claude');
        await expect.poll(() => model.turns[0]?.news).toMatch(/Explain this code[^]*export const count/);
        await fromMenu('Add Selection to Claude');
        await fromMenu('Add File to Claude');
        await expect(session.root.locator('.claude-composer').getByRole('listitem')).toHaveText(['order.ts:1', 'order.ts']);

        model.script(ide.edit('order.ts', '\'three\'', '3'), tool('Bash', { command: 'echo new > by-shell.txt' }));
        await ide.command('View: Toggle Problems');
        await page.locator('#problems').getByText('is not assignable').click({ button: 'right' });
        await page.locator('.lm-Menu-item', { hasText: 'Fix with Claude' }).click();
        await expect(ide.editor).toContainText('= 3;');
        expect(model.turns[1].news).toMatch(/Fix this problem on line 1: .*not assignable/);
        await session.button('Accept').click();
        await expect(page.locator('#files')).toContainText('by-shell.txt');
    });
});
