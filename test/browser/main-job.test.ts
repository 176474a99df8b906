import type { Locator } from '@playwright/test';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { doMainJob, MAIN_JOB_FILES } from '../harness/main-job';
import { ideTool } from '../model/reply';

const BROKEN = 'export const price: number = \'four\';\n';

test('the model reads a real diagnostic and the selection, and its fix is written only after Accept', async ({ ide, model, page, sandbox }) => {
    await ide.start({ plugins: true, files: { ...MAIN_JOB_FILES, 'price.ts': BROKEN } });
    await doMainJob(ide);
    const { session } = ide;

    await test.step('a terminal session with a review fits and is accessible in each theme', async () => {
        await ide.closeTab('bad.json');
        await ide.closeTab('order.ts');
        const finished = await ide.ask(session, 'Name the unit', ide.edit('order.ts', '\'cups\'', '\'mugs\''));
        await expect(session.proposed).toContainText('mugs');
        await expect(session.button('Accept')).toBeEnabled();
        await checkLook(ide, 'review');
        await session.button('Decline').click();
        await finished();
        await ide.closeTab(/Claude|Scripted/);
    });

    await test.step('by keyboard alone: open, ask, decline, change the proposal, accept, revert and undo', async () => {
        const { keyboard } = page;
        const run = async (typed: string) => {
            await keyboard.press('Control+p');
            await expect(page.locator('.quick-input-widget input[type=text]')).toBeFocused();
            await keyboard.insertText(typed);
            await expect(page.locator('.quick-input-list .monaco-list-row.focused')).toContainText(typed.replace('>', ''));
            await keyboard.press('Enter');
        };
        const reach = async (target: Locator, key = 'Tab') => {
            const focused = () => target.evaluate(node => node.contains(document.activeElement));
            for (let presses = 0; presses < 8 && !await focused(); presses++) {
                await keyboard.press(key);
            }
            expect(await focused()).toBe(true);
        };
        const goToAnswers = async () => {
            await expect(session.button('Accept')).toBeEnabled();
            await keyboard.press('Control+Alt+y');
            await expect(session.button('Accept')).toBeFocused();
        };

        await run('price.ts');
        await expect(ide.editor.locator('.squiggly-error')).toHaveCount(1);
        await keyboard.press('Shift+End');
        await run('>Claude: New Chat Session');
        await session.expectState('Ready');
        await expect(session.prompt).toBeFocused();
        model.requests.length = 0;
        model.script(ideTool('getDiagnostics'), ide.edit('price.ts', '\'four\'', '5'), ide.edit('price.ts', '\'four\'', '4'));
        await keyboard.type('Fix this\n');

        await goToAnswers();
        expect(model.turns[0].news).toContain(`<selection>\n${BROKEN}</selection>`);
        expect(model.turns[1].toolResults[0]).toContain('2322');
        await reach(session.reason);
        await keyboard.type('It is four\n');
        await expect(session.proposed).toContainText('= 4');
        expect(model.turns[2].toolResults[0]).toContain('It is four');

        await goToAnswers();
        await reach(session.review.locator('.editor.modified'), 'Shift+Tab');
        await keyboard.press('Control+End');
        await keyboard.insertText('// in euros');
        await goToAnswers();
        expect(sandbox.read('price.ts')).toBe(BROKEN);
        await keyboard.press('Enter');
        await session.expectState('Ready');
        const fixed = 'export const price: number = 4;\n// in euros';
        expect(sandbox.read('price.ts')).toBe(fixed);
        await expect(session.prompt).toBeFocused();

        await run('>Claude: Show Changes');
        const changes = page.locator('.claude-changes');
        await expect(changes.getByRole('button', { name: 'Whole Session' })).toBeFocused();
        await reach(changes.getByRole('button', { name: 'Revert' }).first());
        await keyboard.press('Enter');
        await expect(changes.getByRole('status')).toContainText('Reverted price.ts');
        await expect.poll(() => sandbox.read('price.ts')).toBe(BROKEN);
        await expect(changes.locator(':focus')).toHaveCount(1);
        await reach(changes.getByRole('button', { name: 'Undo' }), 'Shift+Tab');
        await keyboard.press('Enter');
        await expect.poll(() => sandbox.read('price.ts')).toBe(fixed);
    });
});
