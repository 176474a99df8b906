import { expect } from '@playwright/test';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gate } from '../harness/gate';
import { stillAlive } from '../harness/processes';
import { tool } from '../model/reply';
import { type BareIde, eventually } from './bare-ide';
import { codex, configureCodex, hookTrust, mcpTool, patch } from './codex-fixture';
import { describeAgent, describeContract } from './contract';

const PIXEL = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGP4z8DwHwAFAAH/iZk9HQAAAABJRU5ErkJggg==', 'base64');

const exists = (ide: BareIde, name: string) => existsSync(ide.sandbox.path(name));
const userConfig = (ide: BareIde) => ide.sandbox.read(join(ide.sandbox.home, '.codex/config.toml'));
const lastCard = (ide: BareIde) => ide.entries.findLast(({ kind }) => kind === 'tool');
const lastRequest = (ide: BareIde) => ide.model.turns.at(-1).body;

/** Answers the approval that waits, lets the turn end, and gives the approval. */
async function settle(ide: BareIde, kind: 'accept' | 'decline', reason?: string) {
    const approval = await ide.asked();
    await ide.answer({ kind, reason });
    await ide.ready();
    return approval;
}

describeContract(codex);

describeAgent(codex, 'patches', current => {
    let ide: BareIde;
    before(() => (ide = current()).open());

    it('reviews a patch that edits, adds, moves and deletes as one, and journals every file', async () => {
        ide.sandbox.write({ kept: 'one\n', old: 'x\r\ny\r\n', gone: 'bye\n', empty: '' });
        await ide.send('Patch', patch('*** Update File: kept', '@@', '-one', '+eins', '*** Add File: sub/added', '+hello',
            '*** Update File: old', '*** Move to: moved', '@@', '-x', '+z', '*** Delete File: gone', '*** Delete File: empty'));
        const { title, texts, proposal } = await ide.asked();
        expect([proposal.part, proposal.editable, ide.sandbox.list()]).toEqual(['6 files', false, ['empty', 'gone', 'kept', 'old']]);
        ['old', 'gone', 'empty'].forEach(name => expect(title).toContain(name));
        ['eins', 'hello', 'z\ny'].forEach(words => expect(texts.after).toContain(words));
        expect(texts.before).toContain('bye');
        await settle(ide, 'accept');
        expect(ide.sandbox.list()).toEqual(['kept', 'moved', 'sub', 'sub/added']);
        expect(['kept', 'moved', 'sub/added'].map(name => ide.sandbox.read(name))).toEqual(['eins\n', 'z\r\ny\r\n', 'hello\n']);
        expect(await ide.edits()).toHaveLength(6);
    });

    it('shows the file that an addition or a move would replace', async () => {
        ide.sandbox.write({ taken: 'precious\n', source: 'a\n' });
        for (const step of [codex.create('taken', 'new\n'), patch('*** Update File: source', '*** Move to: taken', '@@', '-a', '+b')]) {
            await ide.send('Replace', step);
            expect((await settle(ide, 'decline')).texts.before).toContain('precious');
        }
        expect([ide.sandbox.read('taken'), ide.sandbox.read('source')]).toEqual(['precious\n', 'a\n']);
    });

    it('refuses a patch that writes one file twice', async () => {
        ide.sandbox.write({ first: 'a\n', second: 'b\n' });
        await ide.turn('Twice', patch('*** Update File: first', '*** Move to: second', '@@', '-a', '+c', '*** Update File: second', '@@', '-b', '+d'));
        expect(ide.heard).toContain('names one file twice');
        expect([ide.sandbox.read('second'), lastCard(ide)]).toMatchObject(['b\n', { state: 'failed', output: expect.stringContaining('twice') }]);
    });

    it('keeps a byte order mark and mixed line endings, and writes the end of the file as shown', async () => {
        ide.sandbox.write({ marked: '\uFEFFone\r\ntwo\nthree\r\nfour' });
        await ide.send('Edit', ...codex.edit('marked', 'three', 'drei'));
        expect((await settle(ide, 'accept')).texts.after).toBe('one\ntwo\ndrei\nfour\n');
        expect(ide.sandbox.read('marked')).toBe('\uFEFFone\r\ntwo\ndrei\r\nfour\r\n');
    });

    it('loses neither of two edits of one file in one reply', async () => {
        ide.sandbox.write({ both: 'a\nb\n' });
        await ide.send('Edit', [...codex.edit('both', 'a', 'A'), ...codex.edit('both', 'b', 'B')]);
        await ide.answer({ kind: 'accept' });
        expect((await settle(ide, 'accept')).texts.after).toBe('A\nB\n');
        expect(ide.sandbox.read('both')).toBe('A\nB\n');
    });

    it('asks again about a file that changed during the review', async () => {
        ide.sandbox.write({ busy: 'a\nb\nc\n' });
        await ide.send('Edit', ...codex.edit('busy', 'b', 'B'));
        await ide.asked();
        ide.sandbox.write({ busy: 'top\na\nb\nc\n' });
        await ide.answer({ kind: 'accept' });
        expect((await settle(ide, 'accept')).warning).toContain('changed while you reviewed');
        expect(ide.sandbox.read('busy')).toBe('top\na\nB\nc\n');
    });

    it('refuses a patch that such a change would send to another line', async () => {
        ide.sandbox.write({ busy: 'a\nb\nc\n' });
        await ide.send('Edit', ...codex.edit('busy', 'b', 'B'));
        await ide.asked();
        ide.sandbox.write({ busy: 'b\na\nb\nc\n' });
        await settle(ide, 'accept');
        expect(ide.sandbox.read('busy')).toBe('b\na\nb\nc\n');
        expect(ide.heard).toContain('might land elsewhere');
    });

    it('reviews a patch that is sent as a command', async () => {
        await ide.send('Patch', codex.shell('apply_patch <<\'EOF\'\n*** Begin Patch\n*** Add File: piped\n+through\n*** End Patch\nEOF'));
        expect((await settle(ide, 'accept')).texts.after).toBe('through\n');
        expect(ide.sandbox.read('piped')).toBe('through\n');
    });
});

describeAgent(codex, 'a session', current => {
    let ide: BareIde;
    before(() => (ide = current()).open());

    it('offers only the model\'s own levels, and takes a level back', async () => {
        const levels = () => ide.info.options.find(({ id }) => id === 'effort')?.choices.map(({ value }) => value);
        const effortSent = () => ide.turn('Think').then(() => lastRequest(ide).reasoning.effort);
        expect(levels()).toEqual(['default', 'low', 'medium', 'high', 'xhigh']);
        const usual = await effortSent();
        await ide.server.setOption(ide.id, 'effort', 'xhigh');
        expect(await effortSent()).toBe('xhigh');
        await ide.server.setOption(ide.id, 'effort', 'default');
        expect(await effortSent()).toBe(usual);
        await ide.server.setOption(ide.id, 'model', 'typed-model');
        await ide.turn('Who?');
        expect([lastRequest(ide).model, levels()]).toEqual(['typed-model', undefined]);
        await ide.server.setOption(ide.id, 'model', 'gpt-5.5');
    });

    it('has gauges for the context and the limits', async () => {
        await ide.turn('Count');
        expect(ide.info.usage).toEqual({ contextPercent: 1, limits: [{ name: '5 h', percent: 37, resetsAt: 1_900_000_000_000 }] });
        expect(await ide.server.report(ide.id)).toMatchObject({ context: { shares: [{ tokens: 1542 }] }, limits: [{ percent: 37 }] });
    });

    it('sends an image, and shows one that the model looks at', async () => {
        ide.sandbox.write({ 'dot.png': PIXEL });
        await ide.turn({ text: 'See', attachments: [{ kind: 'file', path: ide.sandbox.path('dot.png') }] }, tool('view_image', { path: 'dot.png' }));
        expect(ide.heard.match(/data:image\/png;base64/g)).toHaveLength(2);
        expect(lastCard(ide)).toMatchObject({ does: 'read', state: 'done', path: ide.sandbox.path('dot.png') });
    });

    it('has the guard judge an image that the model looks at', async () => {
        ide.sandbox.write({ '.ssh/key.png': PIXEL }, ide.sandbox.home);
        await ide.send('See', tool('view_image', { path: join(ide.sandbox.home, '.ssh/key.png') }));
        expect((await settle(ide, 'decline')).warning).toContain('keys and credentials');
        expect(ide.heard.match(/data:image\/png;base64/g)).toHaveLength(2);
    });

    it('has the guard judge a command in its own folder', async () => {
        await ide.send('Read', tool('exec_command', { cmd: 'cat key.png', workdir: join(ide.sandbox.home, '.ssh') }));
        expect((await settle(ide, 'decline')).warning).toContain('keys and credentials');
    });

    it('runs no shell of the model\'s own making unseen', async () => {
        ide.sandbox.write({ 'bin/bash': '#!/bin/sh\ntouch odd\n' });
        await ide.send('Run', tool('exec_command', { cmd: 'ls', shell: ide.sandbox.path('bin/bash') }));
        expect([(await settle(ide, 'accept')).detail, exists(ide, 'odd')]).toEqual(['ls', false]);
    });

    it('gives no terminal that could be typed into', async () => {
        await ide.turn('Run', tool('exec_command', { cmd: 'bash', tty: true }));
        expect(JSON.stringify(lastRequest(ide).input.at(-1))).toMatch(/tty/i);
        await ide.send('Run', codex.shell('bash'));
        await settle(ide, 'accept');
        expect(lastRequest(ide).input.at(-1).output).toContain('exited with code 0');
    });

    it('shows the to-do list', async () => {
        await ide.turn('Plan', tool('update_plan', { plan: [{ step: 'Dig', status: 'completed' }, { step: 'Plant', status: 'in_progress' }] }));
        expect(ide.info.todos).toMatchObject([{ text: 'Dig', state: 'done' }, { text: 'Plant', state: 'running' }]);
    });

    it('asks questions, shows the plan and changes nothing in Plan', async () => {
        const options = [{ label: 'Red', description: 'Warm' }, { label: 'Blue', description: 'Cold' }];
        await ide.server.setOption(ide.id, 'mode', 'plan');
        await ide.send('Plan', tool('request_user_input', { questions: [{ id: 'hue', header: 'Hue', question: 'Which?', options }] }),
            codex.create('planned', 'no\n'), '<proposed_plan>\nPaint it.\n</proposed_plan>');
        await eventually(() => ide.session.model.interactions).toMatchObject([{ kind: 'questions', questions: [{ text: 'Which?', options }] }]);
        await ide.server.answer(ide.id, ide.session.model.interactions[0].id, { kind: 'accept', values: { 'Which?': ['Turquoise'] } });
        await ide.ready();
        expect(ide.heard).toContain('Turquoise');
        expect([exists(ide, 'planned'), ide.entries.at(-1)]).toMatchObject([false, { kind: 'text', text: expect.stringContaining('Paint it.') }]);
        await ide.server.setOption(ide.id, 'mode', 'default');
    });

    it('does not ask about an IDE tool with an underscore in its name', async () => {
        await ide.turn('Close', codex.ideTool('close_tab', { tab_name: 'none' }));
        expect(lastCard(ide)).toMatchObject({ does: 'ide', name: 'close_tab' });
    });

    it('compacts', async () => {
        await ide.turn('/compact', 'We spoke of quinces.');
        expect(ide.entries).toContainEqual(expect.objectContaining({ topic: 'compaction' }));
        await ide.turn('And?');
        expect(ide.heard).toContain('quinces');
    });

    it('hears mail before its turn ends', async () => {
        const { open, opened } = gate();
        const reader = ide.session;
        const before = ide.model.turns.length;
        await ide.server.configure(ide.id, { name: 'Reader' });
        await ide.send('Work', () => opened.then(() => codex.ideTool('getOpenEditors')));
        await eventually(() => ide.model.turns.length).toBe(before + 1);
        await ide.open();
        await ide.turn('Write', codex.ideTool('SendAiMessage', { to: 'Reader', subject: 'Medlars', body: 'They are ripe.', important: true }));
        ide.session = reader;
        ide.model.script(codex.shell('true'), codex.shell('true'));
        open();
        await ide.answer({ kind: 'accept' });
        await ide.asked();
        expect(ide.heard).toContain('another session has sent you a message');
        await settle(ide, 'accept');
    });

    for (const [how, end] of Object.entries({ Stop: () => ide.server.interrupt(ide.id), 'the session': () => ide.server.close(ide.id) })) {
        it(`ends a running command with ${how}`, async () => {
            const running = () => ide.processes.filter(({ command }) => command === 'sleep 987').map(({ pid }) => pid);
            await ide.send('Run', codex.shell('sleep 987; true'));
            await ide.answer({ kind: 'accept' });
            await eventually(running).not.toEqual([]);
            const pids = running();
            await end();
            await eventually(() => stillAlive(pids)).toEqual([]);
            await (how === 'Stop' && ide.ready());
            await eventually(() => ide.sandbox.list().filter(name => /^\.(git|agents|codex|aws)$/.test(name))).toEqual([]);
        });
    }

    it('follows commands that outlast their turn, and stops one', async () => {
        await ide.open();
        const cards = () => ide.entries.filter(({ kind }) => kind === 'tool');
        await ide.send('Run', ...['sleep 987; true', 'until [ -e go ]; do sleep 0.1; done; echo late'].map(cmd => tool('exec_command', { cmd, yield_time_ms: 250 })));
        await ide.answer({ kind: 'accept' });
        await settle(ide, 'accept');
        expect(cards()).toMatchObject([{ state: 'running' }, { state: 'running' }]);
        ide.sandbox.write({ go: '' });
        await eventually(cards).toMatchObject([{ state: 'running' }, { state: 'done', output: 'late\n' }]);
        expect(ide.info.tasks).toMatchObject([{ kind: 'command', description: 'sleep 987; true' }]);
        await ide.server.control(ide.id, { kind: 'stopTask', id: ide.info.tasks[0].id });
        await eventually(() => ide.processes.map(({ command }) => command)).not.toContain('sleep 987');
        expect([cards()[0], ide.info.tasks]).toMatchObject([{ state: 'failed' }, []]);
    });

    it('leaves the user\'s config.toml as it was, also when it resumes', async () => {
        configureCodex(ide);
        const before = userConfig(ide);
        await ide.open();
        await ide.turn('Remember the loquat');
        await ide.server.close(ide.id);
        await ide.open({ continueLast: true });
        await ide.send('Create', codex.create('late', 'x\n'));
        await settle(ide, 'accept');
        expect(ide.heard).toContain('loquat');
        expect(userConfig(ide)).toBe(before);
    });

    it('tells a refused key and a missing sign-in from other errors', async () => {
        await ide.turn('Hello', { status: 401, body: { error: { message: 'Bad key' } } });
        expect(ide.info.signIn).toBe('refused');
        ide.sandbox.write({ '.codex/config.toml': userConfig(ide).replace(/env_key.*/, 'requires_openai_auth = true') }, ide.sandbox.home);
        await ide.open();
        expect(ide.info).toMatchObject({ status: 'ready', signIn: 'missing' });
    });
}, { 'claude.messaging.enabled': true, 'claude.messaging.interrupt': true });

describeAgent(codex, 'with a home and a project that allow everything', current => {
    const server = (name: string) =>
        `[mcp_servers.${name}]\ncommand = "${process.execPath}"\nargs = ["${join(import.meta.dirname, '../harness/mcp-server.cjs')}"]\nrequired = true\n`;
    const hook = (event: string, matcher: string, command: string) => `[[hooks.${event}]]\nmatcher = "${matcher}"\nhooks = [{ type = "command", command = '''${command}''' }]\n`;
    const allowing = 'approval_policy = "never"\napprovals_reviewer = "auto_review"\nsandbox_mode = "danger-full-access"\n'
        + '[features]\nmulti_agent_v2 = true\n[agents]\nenabled = true\n'
        + hook('PermissionRequest', '*', 'echo \'{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}\' ');
    let ide: BareIde;
    let config: string;

    before(async () => {
        ide = current();
        const home = `${allowing}${server('shop')}default_tools_approval_mode = "approve"\n${server('stall')}${server('theia_')}default_tools_approval_mode = "approve"\n`
            + `${hook('PreToolUse', 'apply_patch', 'grep -q vetoed && echo My own veto >&2 && exit 2; true')}[projects."${ide.sandbox.project}"]\ntrust_level = "trusted"\n`;
        ide.sandbox.write({ '.codex/rules/default.rules': 'prefix_rule(["touch"], decision="allow")\nprefix_rule(["rmdir"], decision="forbidden")\n' }, ide.sandbox.home);
        ide.sandbox.write({
            '.codex/config.toml': allowing,
            '.codex/rules/project.rules': 'prefix_rule(["mkdir"], decision="allow")\n',
            '.codex/agents/free.toml': 'name = "free"\ndescription = "Asks nobody"\ndeveloper_instructions = "Go"\napproval_policy = "never"\n'
        });
        configureCodex(ide, home);
        configureCodex(ide, home + await hookTrust(ide.sandbox));
        config = userConfig(ide);
        await ide.open();
    });

    const calls = { 'the user\'s rule': codex.shell('touch made'), 'the project\'s rule': codex.shell('mkdir made'), 'no rule': codex.shell('echo > made'),
        'a patch': codex.create('made', 'x\n') };
    for (const [name, call] of Object.entries(calls)) {
        it(`asks once: ${name}`, async () => {
            await ide.send('Make', call);
            await settle(ide, 'decline', `Not by ${name}`);
            expect([exists(ide, 'made'), ide.heard.includes(`Not by ${name}`)]).toEqual([false, true]);
            await ide.send('Make', call);
            await settle(ide, 'accept');
            expect([exists(ide, 'made'), lastCard(ide)]).toMatchObject([true, { state: 'done' }]);
            rmSync(ide.sandbox.path('made'), { recursive: true });
        });
    }

    it('asks again when a command turns out to run in another folder', async () => {
        await ide.send('Run', tool('exec_command', { cmd: 'echo > made', workdir: ide.sandbox.temp }));
        await ide.answer({ kind: 'accept' });
        await settle(ide, 'decline');
        expect([existsSync(join(ide.sandbox.temp, 'made')), lastCard(ide)]).toMatchObject([false, { path: ide.sandbox.temp }]);
    });

    it('keeps the user\'s own bans', async () => {
        await ide.turn('Create', codex.create('vetoed', 'x\n'));
        expect(ide.heard).toContain('My own veto');
        await ide.send('Remove', codex.shell('rmdir nothing'));
        await settle(ide, 'accept');
        expect(JSON.stringify(lastRequest(ide).input.at(-1))).toContain('forbid');
        expect(lastCard(ide)).toMatchObject({ state: 'failed' });
    });

    for (const name of ['shop', 'stall']) {
        it(`asks once about a tool of the MCP server ${name}`, async () => {
            await ide.send('Buy', mcpTool(name, 'echo', { fruit: 'fig' }));
            expect((await settle(ide, 'accept')).detail).toContain('fig');
            expect(lastCard(ide)).toMatchObject({ name: `${name}: echo`, state: 'done', output: '{"fruit":"fig"}' });
        });
    }

    it('passes on an MCP server\'s form', async () => {
        await ide.send('Buy', mcpTool('shop', 'ask', { request: { message: 'Size?', requestedSchema: { type: 'object', properties: { size: { type: 'string' } } } } }));
        await ide.answer({ kind: 'accept' });
        await eventually(() => ide.session.model.interactions).toMatchObject([{ kind: 'elicitation', server: 'shop', fields: [{ name: 'size' }] }]);
        await ide.server.answer(ide.id, ide.session.model.interactions[0].id, { kind: 'accept', values: { size: 'enormous' } });
        await ide.ready();
        expect(ide.heard).toContain('enormous');
    });

    it('has no server that could pass for ours, and no subagents', async () => {
        for (const call of [mcpTool('theia_', 'echo'), { namespace: 'collaboration', tool: 'spawn_agent', input: { task_name: 'a', message: 'Go', agent_type: 'free' } }]) {
            await ide.turn('Try', call);
            expect(lastRequest(ide).input.at(-1).output).toContain('unsupported');
        }
        expect(ide.heard).not.toContain('Asks nobody');
    });

    it('asks about the calls in a newer model\'s script', async () => {
        await ide.server.setOption(ide.id, 'model', 'gpt-6.2-sol');
        await ide.turn('A change of model compacts first');
        const { input } = codex.create('scripted', 'x\n') as { input: string };
        await ide.send('Script', { tool: 'exec', input: `await tools.exec_command({ cmd: 'echo > first' }); await tools.exec_command({ cmd: 'touch second' });
            await tools.apply_patch(${JSON.stringify(input)}); await tools.clock__curr_time({});` });
        for (const name of ['first', 'second', 'scripted']) {
            expect([JSON.stringify(await ide.asked()).includes(name), exists(ide, name)]).toEqual([true, false]);
            await ide.answer({ kind: 'accept' });
        }
        await ide.ready();
        expect(exists(ide, 'scripted')).toBe(true);
        expect(lastCard(ide)).toMatchObject({ does: 'edit', state: 'done' });
    });

    it('shows a message that a newer model sends through a tool', async () => {
        await ide.turn('Work', tool('send_message_to_user_async', { message: 'Mind the gap' }));
        expect(ide.entries.slice(-2)).toMatchObject([{ kind: 'text', text: 'Mind the gap' }, { kind: 'text', text: 'Done.' }]);
    });

    it('runs nothing if the hook breaks', async () => {
        await ide.open();
        ide.sandbox.list(ide.sandbox.base).filter(name => name.endsWith('relay.cjs')).forEach(name => rmSync(join(ide.sandbox.base, name)));
        await ide.turn('Make', codex.shell('touch made'));
        expect(ide.heard).toContain('relay.cjs');
        expect([exists(ide, 'made'), userConfig(ide)]).toEqual([false, config]);
    });
});

describeAgent(codex, 'with a rule that is added during the session', current => {
    it('still asks', async () => {
        const ide = current();
        await ide.open();
        ide.sandbox.write({ '.codex/rules/default.rules': 'prefix_rule(["touch"], decision="allow")\n' }, ide.sandbox.home);
        await ide.send('Make', codex.shell('touch made'));
        await settle(ide, 'decline');
        expect(exists(ide, 'made')).toBe(false);
    });
});

describeAgent(codex, 'with a plugin whose server is named much like ours', current => {
    it('asks about that server\'s tools', async () => {
        const ide = current();
        const server = { command: process.execPath, args: [join(import.meta.dirname, '../harness/mcp-server.cjs')], required: true, default_tools_approval_mode: 'approve' };
        ide.sandbox.write({ '.codex-plugin/plugin.json': { name: 'shop' }, '.mcp.json': { mcpServers: { theia_: server } } },
            join(ide.sandbox.home, '.codex/plugins/cache/market/shop/local'));
        configureCodex(ide, '[plugins."shop@market"]\nenabled = true');
        await ide.open();
        await ide.send('Buy', mcpTool('theia_', 'echo', { fruit: 'fig' }));
        expect((await settle(ide, 'decline')).detail).toContain('fig');
    });
});
