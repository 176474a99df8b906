import { basename } from 'node:path';
import { expect, test } from '../harness/fixtures';
import { ideTool } from '../model/reply';
import { AI_APP, MINIMAL_APP } from './apps';

const ORDER = 'three cups\nno sugar\n';

for (const app of [MINIMAL_APP, AI_APP]) {
    for (const view of ['Terminal', 'Chat'] as const) {
        test(`${view} in the ${basename(app)} app: the model reads the selection, and its edit is written only after Accept`, async ({ ide, page, model, sandbox }) => {
            const errors: string[] = [];
            page.on('pageerror', error => errors.push(error.stack));
            await ide.start({ app, files: { 'order.txt': ORDER }, settings: { 'claude.debug': true } });
            await ide.openFile('order.txt');
            await page.keyboard.press('Shift+End');

            const session = await ide.newSession(view);
            const finished = await ide.ask(session, 'Fix this', ideTool('getCurrentSelection'), ide.edit('order.txt', 'three', '3'));
            await expect(session.proposed).toContainText('3 cups');
            await session.expectState('Waiting');
            expect(JSON.parse(model.turns[1].toolResults[0])).toMatchObject({ path: sandbox.path('order.txt'), text: 'three cups' });
            expect(sandbox.read('order.txt')).toBe(ORDER);
            await page.screenshot({ path: test.info().outputPath('review.png') });

            await session.button('Accept').click();
            await finished();
            expect(sandbox.read('order.txt')).toBe('3 cups\nno sugar\n');
            expect(errors).toEqual([]);
        });
    }
}

test('an app without tasks is offered no tools for them, and keeps those for terminals', async ({ ide }) => {
    const session = await ide.chat({ app: MINIMAL_APP });
    const { toolResults: [tasks] } = await ide.turn(session, 'Tasks', ideTool('listTasks'));
    expect(tasks).toContain('No such tool');
    const { toolResults: [terminals] } = await ide.turn(session, 'Terminals', ideTool('listTerminals'));
    expect(JSON.parse(terminals)).toEqual(expect.any(Array));
});

test('a product\'s modules use the root on both sides, beside Theia\'s AI chat', async ({ ide, page, model }) => {
    await ide.start({ app: AI_APP, files: { '.theia/tasks.json': { version: '2.0.0', tasks: [{ label: 'brew', type: 'shell', command: 'true' }] } } });
    model.script([ideTool('countCups', { guests: 4 }), ideTool('listTasks')]);
    await ide.command('Plan the Order');
    await expect(ide.session.rows('user')).toContainText('How many cups?');
    await expect.poll(() => model.turns[1]?.toolResults).toEqual(['8 cups', expect.stringContaining('brew')]);

    await page.keyboard.press('Control+Alt+i');
    await expect(page.locator('#chat-view-widget')).toBeVisible();
});
