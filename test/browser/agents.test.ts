import { AGENTS } from '../agents/all';
import { codex } from '../agents/codex-fixture';
import { type AgentFixture, type AgentModel, skipReason } from '../agents/fixture';
import { pi } from '../agents/pi-fixture';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { descendants } from '../harness/processes';
import { ideTool } from '../model/reply';

const CODEX_PATH = 'claude.agents.codex.executablePath';

const models: Record<string, AgentModel> = {};
const heard = (id: string) => JSON.stringify(models[id].turns.at(-1)?.body);

test.afterEach(() => Promise.all(Object.values(models).map(model => model.stop())));

test('each agent is found, signed in, reviewed and resumed', async ({ ide, page, sandbox }) => {
    const { session } = ide;
    const { ANTHROPIC_AUTH_TOKEN } = sandbox.env;
    const settings = { 'claude.messaging.enabled': true, 'claude.defaultAgent': ' Codex' };
    for (const agent of AGENTS.filter(one => !skipReason(one))) {
        const setUp = await agent.setUp(sandbox);
        models[agent.id] = setUp.model;
        Object.assign(settings, setUp.settings);
    }
    // No sign-in through a browser can finish without the network, so this one hands a typed key to the real program.
    const real = `'${settings[CODEX_PATH]}'`;
    sandbox.write({ '.local/bin/codex': `#!/bin/bash\n[ "$1" = login ] || exec ${real} "$@"\nread -rp 'Paste key: ' key; echo "$key" | ${real} login --with-api-key\n` },
        sandbox.home);
    // The tests may run no other copy than their own, so Detect is never allowed to reach the machine's.
    const env = { ANTHROPIC_AUTH_TOKEN, PATH: `${sandbox.home}/.local/bin:${sandbox.env.PATH}` };
    await ide.start({ env, settings: { ...settings, [CODEX_PATH]: '~/nowhere/codex' } });

    const step = (agent: AgentFixture, title: string, body: () => Promise<void>) => test.step(`${agent.id} ${title}`, info => {
        info.skip(!!agent.missing, agent.missing);
        return body();
    });
    const newChat = async (id: string) => {
        const before = await page.locator('.claude-session').count();
        await ide.command('Claude: New Chat with Agent');
        await ide.pick(id);
        await expect(page.locator('.claude-session')).toHaveCount(before + 1);
        await session.expectState('Ready');
    };

    await step(codex, 'says how to install it, and Detect and Test find it', async () => {
        await ide.newSession('Chat', 'Failed');
        await expect(session.root.getByRole('alert')).toContainText('npm install -g @openai/codex');
        await session.button('Open Settings').click();
        const setting = page.locator(`[id="${CODEX_PATH}-editor"]`);
        await setting.getByRole('link', { name: 'Detect' }).click();
        await expect.poll(() => sandbox.read('../home/.theia/settings.json')).toContain(`${sandbox.home}/.local/bin/codex`);
        await setting.getByRole('link', { name: 'Test' }).click();
        await expect(page.locator('.theia-notification-toasts')).toContainText(/Version: .*\d+\.\d+/);
        await ide.command('Clear All Notifications');
        await ide.closeTab('Settings');
        await session.button('Restart').click();
        await session.expectState('Ready');
    });

    await step(codex, 'exchanges mail with Claude', async () => {
        models.codex.script('Standing by.');
        await session.send('Peer');
        await expect(session.rows('text')).toContainText(['Standing by.']);
        models.codex.script(({ body }) => codex.ideTool('ReadAiMessage', { id: /ReadAiMessage, id (\w+)/.exec(JSON.stringify(body.input))[1] }),
            codex.ideTool('SendAiMessage', { to: 'Ask Codex', subject: 'Answer', body: 'Forty-two' }));
        await newChat('claude');
        models.claude.script(ideTool('SendAiMessage', { to: 'Peer', subject: 'Question', body: 'Six times seven?', expectsReply: true }), 'Sent.',
            ({ news }) => ideTool('ReadAiMessage', { id: /ReadAiMessage, id (\w+)/.exec(news)[1] }));
        await session.send('Ask Codex');
        await expect(session.rows('notice', 'From Peer')).toContainText('Forty-two');
        await expect.poll(() => heard('claude')).toMatch(/not of the user.*Forty-two/);
        expect(heard('codex')).toContain('Six times seven?');
        await ide.closeTab('Ask Codex');
        await session.expectState('Ready');
        await ide.closeTab('Peer');
    });

    await step(codex, 'signs in on a terminal, and takes a typed model', async () => {
        const config = sandbox.read('../home/.codex/config.toml');
        sandbox.write({ '.codex/config.toml': config.replace(/env_key.*/, 'requires_openai_auth = true') }, sandbox.home);
        await newChat('codex');
        await expect(session.root).toContainText('You are not signed in.');
        await session.send('Who am I?');
        await expect.poll(() => session.screen()).toContain('Paste key:');
        await page.keyboard.type('made-up-key\n');
        await expect(session.rows('text')).toHaveText(['Done.']);
        expect(models.codex.turns.at(-1)['headers'].authorization).toBe('Bearer made-up-key');
        await session.expectState('Ready');

        await session.root.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Other...' });
        await page.keyboard.type('my-own-model');
        await page.keyboard.press('Enter');
        await expect(session.root.getByRole('combobox', { name: 'Model' })).toHaveValue('my-own-model');
        await session.send('Hello');
        await expect.poll(() => models.codex.turns.at(-1)?.body.model).toBe('my-own-model');
        await ide.closeTab('Who am I?');
        sandbox.write({ '.codex/config.toml': config }, sandbox.home);
    });

    for (const agent of AGENTS) {
        await step(agent, 'has an edit reviewed and a command declined', async () => {
            sandbox.write({ 'a.txt': 'one\ntwo\n' });
            await newChat(agent.id);
            models[agent.id].script(...agent.edit(sandbox.path('a.txt'), 'two', 'zwei'), agent.shell('touch ran'), [{ thinking: 'Hmm' }, 'All **done**.']);
            await session.send(`${agent.id} kumquat`);
            expect(await session.proposedText()).toBe('one\nzwei\n');
            await session.typeInProposal('drei\n');
            expect(sandbox.read('a.txt')).toBe('one\ntwo\n');
            await session.button('Accept').click();
            await expect(session.card('Run a command')).toContainText('touch ran');
            expect(sandbox.read('a.txt')).toBe(agent.editable ? 'one\nzwei\ndrei\n' : 'one\nzwei\n');
            await session.reason.fill('Not on a Tuesday');
            await session.reason.press('Enter');
            await expect(session.rows('text').locator('strong')).toHaveText('done');
            await expect.poll(() => heard(agent.id)).toContain('Not on a Tuesday');
            await session.expectState('Ready');
            expect(sandbox.list()).toEqual(['a.txt']);
            await (agent === codex && checkLook(ide, 'agent', '.claude-session:not(.lm-mod-hidden)'));
        });
    }

    await step(pi, 'offers its own screen when its key is refused', async () => {
        await ide.tab('pi kumquat').click();
        models.pi.script({ status: 401, body: { error: { message: 'Incorrect API key' } } });
        await session.send('Hello');
        await session.button('Sign In').click();
        await expect.poll(() => session.screen()).toContain('thinker');
        await expect(async () => {
            await page.keyboard.press('Control+u');
            await page.keyboard.type('/quit\n');
            await expect(ide.tab('Sign In')).toHaveCount(0, { timeout: 5000 });
        }).toPass();
        await session.expectState('Ready');
    });

    await step(codex, 'is running a command when the backend is killed', async () => {
        await ide.tab('codex kumquat').click();
        models.codex.script(codex.shell('sleep 987; true'));
        await session.send('Wait');
        await session.button('Accept').click();
        await expect.poll(() => descendants(ide.backend.process.pid).map(({ command }) => command)).toContain('sleep 987');
    });
    await ide.restart({ env, settings });
    expect(sandbox.list()).toEqual(['a.txt']);

    for (const agent of AGENTS) {
        await step(agent, 'resumes', async () => {
            await ide.tab(`${agent.id} kumquat`).click();
            await expect(session.rows('user')).toContainText([`${agent.id} kumquat`]);
            await session.expectState('Ready');
            models[agent.id].script('I remember.');
            await session.send('And now?');
            await expect(session.rows('text', 'I remember.')).toBeVisible();
            expect(heard(agent.id)).toContain('kumquat');
        });
    }
});
