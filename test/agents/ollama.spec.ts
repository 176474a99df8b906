import { expect } from '@playwright/test';
import { existsSync } from 'node:fs';
import { Diagnosis } from '../../claude-theia/src/node/session/diagnosis';
import { gate } from '../harness/gate';
import { stillAlive } from '../harness/processes';
import { tool } from '../model/reply';
import { type BareIde, eventually } from './bare-ide';
import { describeAgent, describeContract } from './contract';
import { ollama } from './ollama-fixture';

describeContract(ollama);

let ide: BareIde;
const request = () => ide.model.turns.at(-1).body;
const toolNames = () => request().tools.map(({ function: { name } }) => name);
const lastResult = () => request().messages.findLast(({ role }) => role === 'tool').content;
const notices = (topic: string) => ide.entries.flatMap(entry => entry.kind === 'notice' && entry.topic === topic ? [entry.text] : []);
const option = (id: string) => ide.info.options.find(other => other.id === id)?.choices.map(({ value }) => value);
const choose = (id: string, value: string) => ide.server.setOption(ide.id, id, value);

describeAgent(ollama, 'tools', current => {
    beforeEach(() => (ide = current()).open());

    const run = async (input: object) => {
        await ide.send('Run', tool('Bash', input));
        await ide.answer({ kind: 'accept' });
    };
    /** A child in a session of its own, which no signal to the command's group reaches. */
    const DETACH = `'${process.execPath}' -p 'const c = child_process.spawn("sleep", ["600"], { detached: true, stdio: "inherit" }); c.unref(); c.pid' > pid`;
    const detachedChild = async () => {
        await eventually(() => existsSync(ide.sandbox.path('pid')) && ide.sandbox.read('pid')).toBeTruthy();
        const pid = Number(ide.sandbox.read('pid'));
        ide.sandbox.write({ pid: '' });
        return pid;
    };

    it('gives a command\'s exit code and both ends of a long output', async () => {
        await run({ command: 'seq 200000; exit 3' });
        await ide.ready();
        expect(lastResult()).toMatch(/^1\n2\n[^]*characters left out[^]*\n200000\n\[Ended with exit code 3]$/);
        expect(lastResult().length).toBeLessThan(31_000);
        expect(ide.entries.find(({ kind }) => kind === 'tool')).toMatchObject({ state: 'failed' });
    });

    it('ends a command at its time limit', async () => {
        await run({ command: 'sleep 600', timeout: 0.1 });
        await ide.ready();
        expect(lastResult()).toContain('time limit');
    });

    for (const [when, end] of Object.entries({ 'on Stop': () => ide.server.interrupt(ide.id), 'with the session': () => ide.server.close(ide.id) })) {
        it(`ends a command and its children ${when}`, async () => {
            await run({ command: `${DETACH}; sleep 600` });
            const pid = await detachedChild();
            expect(stillAlive([pid])).toHaveLength(1);
            await end();
            await eventually(() => stillAlive([pid])).toEqual([]);
        });
    }

    it('does not wait for what a command leaves running, and ends it', async () => {
        await run({ command: DETACH });
        await ide.ready();
        expect(stillAlive([await detachedChild()])).toEqual([]);
    });

    it('withdraws an edit on Stop, and answers every call of the reply', async () => {
        await ide.send('Write', [ollama.create('stopped.txt', 'x'), ollama.shell('touch stopped.txt')]);
        await ide.asked();
        await ide.server.interrupt(ide.id);
        await eventually(() => ide.session.model.status).toBe('ready');
        await ide.turn('And now?');
        expect(request().messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'tool', 'user']);
        expect(existsSync(ide.sandbox.path('stopped.txt'))).toBe(false);
    });

    it('tells the model of a call that makes no sense', async () => {
        await ide.turn('Try', [tool('Nothing'), tool('Bash', { command: ['ls'] }), tool('ReadFile', { path: 7 })]);
        expect(request().messages.slice(-3).map(({ content }) => content)).toEqual(['no tool', 'Invalid', 'Invalid'].map(words => expect.stringContaining(words)));
    });

    it('keeps two edits of one file in one reply, its BOM, and a change made during the review', async () => {
        ide.sandbox.write({ 'two.txt': '\uFEFFa\r\nb\r\nc\r\n' });
        await ide.send('Edit', [...ollama.edit('two.txt', 'a', 'A'), ...ollama.edit('two.txt', 'b', 'B')]);
        await ide.answer({ kind: 'accept' });
        await ide.asked();
        ide.sandbox.write({ 'two.txt': '\uFEFFA\r\nb\r\nmine\r\n' });
        await ide.answer({ kind: 'accept' });
        expect((await ide.asked()).warning).toContain('changed while you reviewed');
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        expect(ide.sandbox.read('two.txt')).toBe('\uFEFFA\r\nB\r\nmine\r\n');
    });

    it('refuses an edit in Plan', async () => {
        await choose('mode', 'plan');
        await ide.turn('Write', ollama.create('planned.txt', 'x'));
        expect(lastResult()).toContain('Plan mode');
        await choose('mode', 'default');
    });

    it('ends a turn that goes round in circles', async () => {
        const before = ide.model.turns.length;
        await ide.turn('Loop', ...Array(50).fill(tool('getWorkspaceFolders')));
        expect([ide.model.turns.length - before, notices('warning')]).toEqual([50, [expect.stringContaining('after 50 steps')]]);
    });

    it('hears important mail before its turn ends', async () => {
        const [recipient, { open, opened }, before] = [ide.session, gate(), ide.model.turns.length];
        await ide.send('Work', () => opened.then(() => tool('getWorkspaceFolders')));
        await eventually(() => ide.model.turns.length).toBe(before + 1);
        await ide.open();
        await ide.turn('Write', tool('SendAiMessage', { to: recipient.key.id, subject: 'Hold on', body: 'Wait', important: true }));
        ide.session = recipient;
        open();
        await ide.ready();
        expect(request().messages.slice(-2)).toMatchObject([{ role: 'tool' }, { role: 'user', content: expect.stringContaining('ReadAiMessage') }]);
    });
}, { 'claude.messaging.enabled': true, 'claude.messaging.interrupt': true });

describeAgent(ollama, 'models and their context', current => {
    before(async () => {
        await ollama.server.addModel('small', ['completion', 'tools'], 4096);
        await ollama.server.addModel('levels', ['completion', 'tools', 'thinking'], 8192, 'gptoss');
        await ollama.server.addModel('talker', ['completion']);
    });
    beforeEach(async () => {
        await (ide = current()).open({ config: { instructions: 'Answer like a sailor.' } });
        await choose('model', 'scripted');
    });

    it('asks for the context of the setting or the model, whichever is less, and shows how full it is', async () => {
        await ide.turn('Hello');
        const all = toolNames();
        expect([request().options.num_ctx, all.length > 30, ide.info.usage.contextPercent > 0]).toEqual([32_768, true, true]);
        await choose('model', 'small');
        await ide.turn('Hello');
        expect(request().options.num_ctx).toBe(4096);
        expect(toolNames()).toEqual(expect.arrayContaining(['ReadFile', 'ApplyEdit', 'WriteFile', 'Bash', 'SearchInFiles', 'findFiles']));
        expect(toolNames().length).toBeLessThan(12);
        expect(await ide.server.report(ide.id)).toMatchObject({ context: { size: 4096 }, usage: { output: 84 } });
    });

    it('stays within a small context, and keeps the instructions, the folder and the task', async () => {
        await choose('model', 'small');
        ide.sandbox.write({ 'long.txt': 'A line of text.\n'.repeat(3000) });
        const before = ide.model.turns.length;
        await ide.turn('The oldest prompt');
        for (const letter of 'abc') {
            await ide.turn(`${letter.repeat(1500)} task`, tool('ReadFile', { path: 'long.txt' }));
        }
        ide.model.turns.slice(before).forEach(({ body }) => expect(JSON.stringify(body).length / 3 + body.options.num_predict).toBeLessThan(4200));
        ['like a sailor', ide.sandbox.project].forEach(words => expect(request().messages[0].content).toContain(words));
        ['c task', 'A line of text'].forEach(words => expect(ide.heard).toContain(words));
        expect(ide.heard).not.toContain('The oldest prompt');
        expect(notices('compaction')).toHaveLength(3);
    });

    it('says that a prompt cannot fit, and goes on without it', async () => {
        await choose('model', 'small');
        await ide.turn('Keep this');
        await ide.turn('word '.repeat(4000));
        expect(notices('error')).toEqual([expect.stringContaining('claude.agents.ollama.contextSize')]);
        await ide.turn('Short');
        expect([ide.heard.includes('Keep this'), ide.heard.includes('word word')]).toEqual([true, false]);
    });

    it('offers the effort levels of the model, and sends none by default', async () => {
        const think = async (level: string) => choose('effort', level).then(() => ide.turn('Think')).then(() => request().think);
        expect(option('model').sort()).toEqual(['levels:latest', 'scripted:latest', 'small:latest', 'talker:latest']);
        expect([option('effort'), await think('off'), await think('default')]).toEqual([['default', 'off', 'on'], false, undefined]);
        await choose('model', 'levels');
        expect([option('effort'), await think('high')]).toEqual([['default', 'low', 'medium', 'high'], 'high']);
        await choose('model', 'small');
        await ide.turn('Think');
        expect([option('effort'), request().think]).toEqual([undefined, undefined]);
    });

    it('sends an image only to a model that sees', async () => {
        ide.sandbox.write({ 'dot.png': 'GIF89a' });
        await ide.turn({ attachments: [{ kind: 'file', path: ide.sandbox.path('dot.png') }] });
        expect(request().messages.at(-1).images).toEqual([btoa('GIF89a')]);
        await choose('model', 'levels');
        await ide.turn('And you?');
        expect(ide.heard).not.toContain(btoa('pixels'));
    });

    it('says what to do about a model without tools, or one that is not there', async () => {
        await choose('model', 'talker');
        await ide.turn('Hello');
        expect([request().tools, notices('warning')]).toEqual([undefined, [expect.stringMatching(/cannot call tools.*ollama pull/)]]);
        await expect(choose('model', 'absent')).rejects.toThrow('ollama pull absent');
    });

    it('says when a reply fails, breaks off or fills the context', async () => {
        const half = { message: { role: 'assistant', content: 'Half' } };
        await ide.turn('One', { lines: [half, { error: 'Out of memory' }] });
        await ide.turn('Two', { lines: [half] });
        await ide.turn('Three', { lines: [{ ...half, done: true, done_reason: 'length' }] });
        expect([notices('error'), notices('warning')]).toEqual([['Out of memory', expect.stringContaining('broke off')], [expect.stringContaining('cut off')]]);
    });
});

describeAgent(ollama, 'a server that is not ready', current => {
    const diagnose = () => ide.container.get(Diagnosis).testAgent('ollama');
    const expectAdvice = async (words: string) => {
        await ide.open();
        expect(ide.info).toMatchObject({ status: 'failed', failure: { cause: expect.stringContaining(words) } });
        expect((await diagnose()).at(-1)).toMatchObject({ found: expect.stringContaining(words), fix: '' });
    };
    before(() => ide = current());

    it('starts with a model that can call tools, though another is newer', async () => {
        await ollama.server.addModel('embedder', ['embedding']);
        await ide.open();
        expect(ide.info.model).toBe('scripted:latest');
        expect(await diagnose()).toEqual([{ name: 'Ollama', found: expect.stringContaining(ollama.server.address) }, { name: 'Model', found: 'scripted:latest' }]);
    });

    it('says how to get a model', async () => {
        await ollama.server.removeModel('scripted');
        await expectAdvice('ollama pull');
    });

    it('says how to start the server', async () => {
        await ollama.server.stop();
        await expectAdvice('ollama serve');
    });
});
