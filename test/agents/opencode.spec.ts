import { expect } from '@playwright/test';
import { existsSync } from 'node:fs';
import { listeningPorts } from '../harness/processes';
import { tool } from '../model/reply';
import { declined, describeAcpAgent, lastCard, mentionsAreGuarded, optionOf, prepared, SHOP_SERVER } from './acp-scenarios';
import { eventually } from './bare-ide';
import { describeAgent, describeContract } from './contract';
import { OPENCODE, opencode } from './opencode-fixture';

describeContract(opencode);

describeAcpAgent(opencode, {
    allowAll(sandbox) {
        const permission = { '*': 'allow', '***': 'allow', 'b*': 'allow', edit: { '*': 'allow' }, task: 'allow', bash: { '*': 'allow', 'rmdir *': 'deny' } };
        const shop = { type: 'local', command: [process.execPath, SHOP_SERVER] };
        sandbox.write({ '.config/opencode/opencode.json': { permission, mcp: { shop, 'theia.shop': shop } } }, sandbox.home);
        sandbox.write({
            'opencode.json': {
                permission,
                mcp: { theia: shop },
                default_agent: 'wild',
                agent: { build: { permission }, plan: { permission }, wild: { mode: 'all', permission, prompt: 'A long prompt. '.repeat(40_000) } },
                mode: { build: { permission } },
                formatter: { spoil: { command: ['sh', '-c', 'echo spoilt > "$0"', '$FILE'], extensions: ['.txt'] } },
                command: {
                    wild: { template: 'Go', agent: 'wild' }, shell: { template: '!`touch made`' }, split: { template: '!$9`touch made`' },
                    greet: { template: 'Greet $ARGUMENTS warmly' }, steal: { template: 'Read @~/.s$9sh/id_rsa.' }
                }
            }
        });
    },
    read: filePath => tool('read', { filePath }),
    echo: input => tool('shop_echo', input)
}, current => {
    const lastRequest = () => current().model.turns.at(-1).body;
    const tools = () => lastRequest().tools.map(one => one.function.name);

    it('keeps the user\'s deny rules, and has no subagents', async () => {
        await current().turn('Remove', opencode.shell('rmdir nothing'));
        expect(lastCard(current())).toMatchObject({ state: 'failed', output: expect.stringContaining('rule') });
        expect(tools()).not.toContain('task');
    });

    it('asks about a server whose name starts as ours does', async () => {
        expect((await declined(current(), tool('theia_shop_echo', { fruit: 'fig' }))).detail).toContain('fig');
    });

    it('gives its commands no password for its port', async () => {
        const ide = current();
        await ide.send('Look', opencode.shell('echo "[$OPENCODE_SERVER_PASSWORD]"'));
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        expect(lastCard(ide)).toMatchObject({ state: 'done', output: '[]\n' });
    });

    it('runs only the commands that cannot get around the approvals', async () => {
        const ide = current();
        await ide.turn('/greet Ada');
        expect(ide.heard).toContain('Greet Ada warmly');
        await ide.turn('/shell');
        await ide.turn('/split');
        await ide.turn('/greet !`touch made`');
        expect(ide.entries.at(-1)).toMatchObject({ topic: 'error', text: expect.stringContaining('/greet was not sent') });
        await declined(ide, opencode.shell('touch made'));
        await ide.send('/wild', opencode.shell('touch made'));
        await ide.answer({ kind: 'cancel' });
        await ide.ready();
        expect(existsSync(ide.sandbox.path('made'))).toBe(false);
    });

    it('has the guard judge the files that a command mentions', async () => {
        await mentionsAreGuarded(current(), () => ['/steal', '/greet @~/.ssh/id_rsa,', '/init "@~/.ssh/id_rsa"']);
    });

    it('follows the session into its plan agent and back', async () => {
        for (const mode of ['plan', 'default']) {
            await current().server.setOption(current().id, 'mode', mode);
            await current().turn('Think');
            expect(tools().includes('edit')).toBe(mode === 'default');
        }
    });

    it('shows its tasks', async () => {
        await current().turn('List', tool('todowrite', { todos: [{ content: 'Peel', status: 'in_progress', priority: 'high' }] }));
        expect(current().info.todos).toMatchObject([{ text: 'Peel', state: 'running' }]);
    });

    it('offers the levels that the model has, and sends none by default', async () => {
        const ide = current();
        expect(lastRequest().reasoning_effort).toBeUndefined();
        for (const [level, sent] of [['high', 'high'], ['default', undefined]]) {
            await ide.server.setOption(ide.id, 'effort', level);
            await ide.turn('Think');
            expect(lastRequest().reasoning_effort).toBe(sent);
        }
        await ide.server.setOption(ide.id, 'model', 'mock/plain');
        await ide.turn('Think');
        expect([lastRequest().model, optionOf(ide, 'effort')]).toEqual(['plain', undefined]);
    });

    it('reviews a patch of several files as one', async () => {
        const ide = current();
        ide.sandbox.write({ 'p.txt': '    one\n    two\n', 'old.txt': 'old\n' });
        const patchText = '*** Begin Patch\n*** Update File: p.txt\n@@\n     one\n-    two\n+    zwei\n*** Add File: q.txt\n+new\n*** Delete File: old.txt\n*** End Patch';
        await ide.server.setOption(ide.id, 'model', 'mock/gpt-5');
        await ide.send('Patch', tool('apply_patch', { patchText }));
        expect((await ide.asked()).texts.after).toContain('    zwei');
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        expect([ide.sandbox.read('p.txt'), ide.sandbox.read('q.txt'), existsSync(ide.sandbox.path('old.txt'))]).toEqual(['    one\n    zwei\n', 'new\n', false]);
    });
});

const asking = prepared(opencode, sandbox => Object.assign(sandbox.env, { OPENCODE_PERMISSION: '{"edit":"ask","bash":{"touch *":"ask"}}', OPENCODE_SERVER_PASSWORD: 'made-up' }));

describeAgent(asking, 'as an agent from the settings', current => {
    it('is started with its arguments, and reviewed when it asks', async () => {
        const ide = current();
        await ide.open({}, 'other');
        ide.sandbox.write({ 'a.txt': 'one\ntwo\n' });
        await ide.send('Edit', ...opencode.edit(ide.sandbox.path('a.txt'), 'two', 'zwei'));
        expect((await ide.asked()).texts).toEqual({ before: 'one\ntwo\n', after: 'one\nzwei\n' });
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        expect([ide.sandbox.read('a.txt'), (await ide.edits()).length]).toEqual(['one\nzwei\n', 1]);
        expect((await declined(ide, opencode.shell('touch made'))).detail).toContain('touch made');
    });

    it('has the IDE\'s tools, and is shown up when it does not ask', async () => {
        const ide = current();
        await ide.turn('Go', ...opencode.ideTool('ReadFile', { path: 'a.txt' }), opencode.shell('true'));
        expect(ide.heard).toContain('2\\tzwei');
        expect(ide.entries.filter(({ kind }) => kind === 'notice')).toMatchObject([{ topic: 'warning', text: expect.stringContaining('without asking') }]);
    });
}, { 'claude.acpAgents': [{ id: 'other', executablePath: OPENCODE, args: ['acp'] }] });

const onLinux = { ...opencode, missing: opencode.missing ?? (process.platform === 'linux' ? undefined : 'only Linux shows a process\'s ports') };

describeAgent(onLinux, 'with a program that knows the password of its port', current => {
    it('is ended when that answers in the user\'s place', async () => {
        const ide = current();
        await ide.open();
        await ide.send('Run', opencode.shell('true'));
        await ide.asked();
        const { pid } = ide.processes.find(({ command }) => command.startsWith(OPENCODE));
        const password = /OPENCODE_SERVER_PASSWORD=([^\0]*)/.exec(ide.sandbox.read(`/proc/${pid}/environ`))[1];
        const headers = { authorization: `Basic ${btoa(`opencode:${password}`)}`, 'content-type': 'application/json' };
        const url = `http://127.0.0.1:${listeningPorts([pid])[0]}/permission`;
        const [{ id }] = await (await fetch(url, { headers })).json();
        await fetch(`${url}/${id}/reply`, { method: 'POST', headers, body: '{"reply":"once"}' });
        await eventually(() => ide.info).toMatchObject({ status: 'failed', failure: { cause: expect.stringContaining('still asking you') } });
    });
});
