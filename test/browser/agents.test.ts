import { AGENTS } from '../agents/all';
import { codex } from '../agents/codex-fixture';
import { skipReason } from '../agents/fixture';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { ideTool } from '../model/reply';

for (const agent of AGENTS) {
    test(`${agent.id} chats, has an edit reviewed and a command declined, and resumes after a restart`, async ({ ide, page, sandbox }) => {
        test.skip(!!skipReason(agent), agent.missing);
        const { model, settings: own } = await agent.setUp(sandbox);
        try {
            const settings = { ...own, 'claude.defaultAgent': agent.id };
            const heard = () => JSON.stringify(model.turns.at(-1)?.body);
            const session = await ide.chat({ settings, files: { 'a.txt': 'one\ntwo\n' } });
            model.script(...agent.edit(sandbox.path('a.txt'), 'two', 'zwei'), agent.shell('touch ran'), [{ thinking: 'Hmm' }, 'All **done**.']);
            await session.send('Translate the kumquat');
            expect(await session.proposedText()).toBe('one\nzwei\n');
            await session.typeInProposal('drei\n');
            expect(sandbox.read('a.txt')).toBe('one\ntwo\n');
            await session.button('Accept').click();
            await expect(session.card('Run a command')).toContainText('touch ran');
            expect(sandbox.read('a.txt')).toBe(agent.editable ? 'one\nzwei\ndrei\n' : 'one\nzwei\n');
            await session.reason.fill('Not on a Tuesday');
            await session.reason.press('Enter');
            await expect(session.rows('text').locator('strong')).toHaveText('done');
            await expect.poll(heard).toContain('Not on a Tuesday');
            await session.expectState('Ready');
            expect(sandbox.list()).toEqual(['a.txt']);
            await page.screenshot({ path: `.cache/screenshots/agent-${agent.id}.png` });
            if (agent === codex) {
                await checkLook(ide, 'agent');
            }

            await ide.restart({ settings });
            await expect(session.rows('user')).toContainText(['Translate the kumquat']);
            await session.expectState('Ready');
            model.script('I remember.');
            await session.send('And now?');
            await expect(session.rows('text', 'I remember.')).toBeVisible();
            expect(heard()).toContain('kumquat');
        } finally {
            await model.stop();
        }
    });
}

test('a Claude session and a Codex session exchange mail', async ({ ide, model, sandbox }) => {
    test.skip(!!skipReason(codex), codex.missing);
    const { model: codexModel, settings } = await codex.setUp(sandbox);
    try {
        await ide.start({ settings: { ...settings, 'claude.messaging.enabled': true } });
        await ide.command('Claude: New Chat with Agent');
        await ide.pick('Codex');
        const { session } = ide;
        await session.expectState('Ready');
        codexModel.script('Standing by.');
        await session.send('Peer');
        await expect(session.rows('text')).toContainText(['Standing by.']);

        const last = (pattern: RegExp, { body }) => [...JSON.stringify(body.input).matchAll(pattern)].at(-1)[1];
        const call = (name: string, input: (request) => object) => codex.ideTool(name).map((_, index) => request => codex.ideTool(name, input(request))[index]);
        codexModel.script(
            ...call('ReadAiMessage', request => ({ id: last(/ReadAiMessage, id (\w+)/g, request) })),
            ...call('SendAiMessage', () => ({ to: 'Ask Codex', subject: 'Answer', body: 'Forty-two' }))
        );
        await ide.newSession('Chat');
        model.script(ideTool('SendAiMessage', { to: 'Peer', subject: 'Question', body: 'Six times seven?', expectsReply: true }), 'Sent.',
            ({ news }) => ideTool('ReadAiMessage', { id: /ReadAiMessage, id (\w+)/.exec(news)[1] }));
        await session.send('Ask Codex');
        await expect(session.rows('notice', 'From Peer')).toContainText('Forty-two');
        await expect.poll(() => model.turns.at(-1).conversation).toContain('Forty-two');
        expect(JSON.stringify(codexModel.turns.at(-1).body)).toContain('Six times seven?');
    } finally {
        await codexModel.stop();
    }
});

test('an agent that is missing says how to install it, and Detect and Test find it', async ({ ide, page, sandbox }) => {
    test.skip(!!skipReason(codex), codex.missing);
    const { model, settings } = await codex.setUp(sandbox);
    try {
        // The tests may run no other copy than their own, so the search is never allowed to reach the machine's.
        sandbox.write({ '.local/bin/codex': `#!/bin/sh\nexec '${settings['claude.agents.codex.executablePath']}' "$@"\n` }, sandbox.home);
        const env = { PATH: `${sandbox.home}/.local/bin:${sandbox.env.PATH}` };
        await ide.start({ env, settings: { 'claude.defaultAgent': ' Codex', 'claude.agents.codex.executablePath': '~/nowhere/codex' } });
        const session = await ide.newSession('Chat', 'Failed');
        await expect(session.root.getByRole('alert')).toContainText('npm install -g @openai/codex');
        await session.button('Open Settings').click();
        const setting = page.locator('[id="claude.agents.codex.executablePath-editor"]');
        await setting.getByRole('link', { name: 'Detect' }).click();
        await expect.poll(() => sandbox.read('../home/.theia/settings.json')).toContain(`${sandbox.home}/.local/bin/codex`);
        await setting.getByRole('link', { name: 'Test' }).click();
        await expect(page.locator('.theia-notification-toasts')).toContainText(/Version: .*\d+\.\d+/);
        await page.screenshot({ path: '.cache/screenshots/agent-settings.png' });

        await ide.tab('Codex').click();
        await session.button('Restart').click();
        await session.expectState('Ready');
        await session.root.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Other...' });
        await page.keyboard.type('my-own-model');
        await page.keyboard.press('Enter');
        await expect(session.root.getByRole('combobox', { name: 'Model' })).toHaveValue('my-own-model');
        await session.send('Hello');
        await expect.poll(() => model.turns.at(-1)?.body.model).toBe('my-own-model');
    } finally {
        await model.stop();
    }
});
