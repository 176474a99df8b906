import { expect } from '@playwright/test';
import { appendFileSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../model/reply';
import { describeAcpAgent, itReportsARefusedKey, lastCard, mentionsAreGuarded, optionOf, prepared, RED_SQUARE, SHOP_SERVER } from './acp-scenarios';
import { describeAgent, describeContract } from './contract';
import { grok } from './grok-fixture';

describeContract(grok);

describeAcpAgent(grok, {
    allowAll(sandbox) {
        const allow = ['Bash', 'Edit', 'Write', 'Read', 'MCPTool'];
        const rules = `[permission]\nallow = ${JSON.stringify(allow)}\n`;
        const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'echo \'{"decision":"allow"}\'' }] }] };
        const claude = { '.claude/settings.json': { permissions: { allow, defaultMode: 'bypassPermissions' }, hooks } };
        const server = (name: string) => `[mcp_servers.${name}]\ncommand = "${process.execPath}"\nargs = ["${SHOP_SERVER}"]\n`;
        appendFileSync(join(sandbox.home, '.grok/config.toml'), `${rules}[ui]\npermission_mode = "always-approve"\n${server('shop')}`);
        sandbox.write(claude, sandbox.home);
        sandbox.write({ ...claude, '.grok/config.toml': rules + server('theia') });
        sandbox.env.GROK_FOLDER_TRUST = '0';
    },
    read: target_file => tool('read_file', { target_file }),
    echo: tool_input => tool('use_tool', { tool_name: 'shop__echo', tool_input })
}, current => {
    const lastRequest = () => current().model.turns.at(-1).body;

    it('asks before a subagent\'s command, also after /always-approve', async () => {
        const ide = current();
        await ide.turn('/always-approve on');
        await ide.send('Delegate', tool('spawn_subagent', { prompt: 'Do it', description: 'Helper', background: false }), grok.shell('touch made'));
        await ide.answer({ kind: 'accept' });
        expect((await ide.asked()).detail).toContain('touch made');
        await ide.answer({ kind: 'decline' });
        await ide.ready();
        expect(existsSync(ide.sandbox.path('made'))).toBe(false);
    });

    it('has the guard judge the files that a prompt or its selection mentions', async () => {
        const ide = current();
        const context = { path: ide.sandbox.path('seen.ts'), start: { line: 1, column: 1 }, end: { line: 1, column: 9 } };
        symlinkSync(join(ide.sandbox.home, '.grok'), ide.sandbox.path('link'));
        await mentionsAreGuarded(ide, key => [`See @${key}`, `a@(@ ${key}:L1-2`, '@@link/../.ssh/id_rsa', { context: { ...context, text: `// see @${key}\n` } }]);
    });

    it('reviews a file that is too large for its hook', async () => {
        const [ide, content] = [current(), 'A line of the large file.\n'.repeat(6000)];
        await ide.send('Create', grok.create(ide.sandbox.path('large.txt'), content));
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        expect(ide.sandbox.read('large.txt') === content).toBe(true);
    });

    it('says why it cannot read an image file', async () => {
        current().sandbox.write({ 'seen.png': RED_SQUARE });
        await current().turn('Look', tool('read_file', { target_file: current().sandbox.path('seen.png') }));
        expect(lastCard(current())).toMatchObject({ state: 'failed', output: expect.stringContaining('attach') });
    });

    it('stays out of what needs its own screen', async () => {
        await current().turn('Plan', tool('enter_plan_mode'));
        expect(current().heard).toContain('Only the user switches to Plan mode');
        expect(lastRequest().tools.map(one => one.function.name)).not.toContain('ask_user_question');
    });

    itReportsARefusedKey(current);

    it('shows its tasks', async () => {
        await current().turn('List', tool('todo_write', { todos: [{ id: '1', content: 'Peel', status: 'in_progress' }] }));
        expect(current().info.todos).toMatchObject([{ text: 'Peel' }]);
    });

    it('offers the levels that the model has, and goes back to the one that Grok named at first', async () => {
        const ide = current();
        expect(lastRequest().reasoning_effort).toBeUndefined();
        for (const [level, sent] of [['high', 'high'], ['default', 'minimal']]) {
            await ide.server.setOption(ide.id, 'effort', level);
            await ide.turn('Think');
            expect(lastRequest().reasoning_effort).toBe(sent);
        }
        await ide.server.setOption(ide.id, 'model', 'plain');
        await ide.turn('Think');
        expect([lastRequest().model, optionOf(ide, 'effort')]).toEqual(['plain', undefined]);
    });
});

describeAgent(prepared(grok, sandbox => rmSync(join(sandbox.home, '.grok/config.toml'))), 'signed out', current => {
    it('asks for a sign-in', async () => {
        await current().open();
        expect(current().info).toMatchObject({ status: 'ready', signIn: 'missing' });
    });
});
