import { expect } from '@playwright/test';
import { existsSync } from 'node:fs';
import { listeningPorts, stillAlive } from '../harness/processes';
import { gate } from '../harness/gate';
import { BareIde, eventually } from './bare-ide';
import { type AgentFixture, skipReason } from './fixture';

/** Runs `tests` against one real agent, or names the reason why it cannot. They share a backend. */
export function describeAgent(agent: AgentFixture, title: string, tests: (ide: () => BareIde) => void, settings: object = {}) {
    const reason = skipReason(agent);
    (reason ? describe.skip : describe)(`${agent.id}: ${title}${reason ? ` (skipped: ${reason})` : ''}`, () => {
        let ide: BareIde;
        before(async () => ide = await new BareIde(agent).start(settings));
        after(() => ide?.stop());
        tests(() => ide);
    });
}

/** What every agent must do. The steps follow each other in one conversation. */
export function describeContract(agent: AgentFixture) {
    describeAgent(agent, 'the contract', current => {
        let ide: BareIde;
        const texts = (kind: string) => ide.entries.flatMap(entry => entry.kind === kind && 'text' in entry ? [entry.text] : []);
        const lastCard = () => ide.entries.findLast(({ kind }) => kind === 'tool');
        before(() => (ide = current()).open({ config: { instructions: 'Answer like a sailor.' } }));

        it('streams a reply, and hears the instructions and the editor\'s context', async () => {
            const { open, opened } = gate();
            const context = { path: ide.sandbox.path('seen.ts'), start: { line: 1, column: 1 }, end: { line: 1, column: 9 }, text: 'selected words' };
            await ide.send({ text: 'Remember the word kumquat', context }, [{ thinking: 'Pondering' }, {
                pieces: (async function* () {
                    yield 'Ahoy there, this is the first part of the reply.\n\n';
                    await opened;
                    yield 'Ünd the rest.';
                })()
            }]);
            await eventually(() => texts('text').join()).toContain('Ahoy');
            open();
            await ide.ready();
            expect(texts('text')).toEqual(['Ahoy there, this is the first part of the reply.\n\nÜnd the rest.']);
            expect(texts('thinking').join()).toContain('Pondering');
            expect(texts('user')).toEqual(['Remember the word kumquat']);
            ['kumquat', 'like a sailor', 'selected words'].forEach(words => expect(ide.heard).toContain(words));
        });

        it('writes an accepted edit, exactly and only then, and journals it', async () => {
            ide.sandbox.write({ 'a b.txt': 'one\r\ntwo\r\nthree\r\n' });
            await ide.send('Edit', ...agent.edit(ide.sandbox.path('a b.txt'), 'two', 'zwei'));
            const { texts: shown, proposal } = await ide.asked();
            expect([shown, proposal.editable]).toEqual([{ before: 'one\ntwo\nthree\n', after: 'one\nzwei\nthree\n' }, !!agent.editable]);
            expect(ide.sandbox.read('a b.txt')).toBe('one\r\ntwo\r\nthree\r\n');
            await ide.answer({ kind: 'accept', text: agent.editable ? 'one\nzwei!\nthree\n' : undefined });
            await ide.ready();
            expect(ide.sandbox.read('a b.txt')).toBe(`one\r\nzwei${agent.editable ? '!' : ''}\r\nthree\r\n`);
            expect(ide.heard.includes('changed your proposal')).toBe(!!agent.editable);
            expect(await ide.edits()).toHaveLength(1);
            expect(lastCard()).toMatchObject({ does: 'edit', state: 'done', diff: expect.stringMatching(/^ one\n-two\n\+zwei!?\n three$/m) });
        });

        it('writes nothing when an edit is declined, and hears the reason', async () => {
            await ide.send('Create', agent.create(ide.sandbox.path('new.txt'), 'fresh\n'));
            expect((await ide.asked()).texts).toEqual({ before: '', after: 'fresh\n' });
            await ide.answer({ kind: 'decline', reason: 'Not on a Tuesday' });
            await ide.ready();
            expect(existsSync(ide.sandbox.path('new.txt'))).toBe(false);
            expect(ide.heard).toContain('Not on a Tuesday');
            expect(lastCard()).toMatchObject({ state: 'failed' });
        });

        it('edits unasked in Accept on Edit, and still asks before a command', async () => {
            await ide.server.setOption(ide.id, 'mode', 'acceptEdits');
            await ide.send('Run', agent.create(ide.sandbox.path('new.txt'), 'fresh\n'), agent.shell('touch ran && expr 4000 + 321'));
            expect((await ide.asked()).detail).toContain('touch ran && expr 4000 + 321');
            expect([ide.sandbox.read('new.txt'), existsSync(ide.sandbox.path('ran'))]).toEqual(['fresh\n', false]);
            await ide.answer({ kind: 'accept' });
            await ide.ready();
            expect(existsSync(ide.sandbox.path('ran'))).toBe(true);
            expect(ide.heard).toContain('4321');
            expect(lastCard()).toMatchObject({ does: 'command', state: 'done', output: expect.stringContaining('4321') });
            expect(await ide.edits()).toHaveLength(2);
        });

        it('shows a command that fails as failed, with its code and its output as plain text', async () => {
            await ide.send('Run', agent.shell(String.raw`printf '\033[31mred\033[0m\n10%%\r100%%\n'; exit 3`));
            await ide.answer({ kind: 'accept' });
            await ide.ready();
            expect(lastCard()).toMatchObject({ state: 'failed', output: expect.stringMatching(/^red\n100%$/m) });
            expect(lastCard()).toMatchObject({ output: expect.stringContaining('code 3') });
        });

        it('is stopped by the guard in every mode', async () => {
            ide.sandbox.write({ '.ssh/id_rsa': 'made-up-key' }, ide.sandbox.home);
            await ide.send('Read', agent.shell('cat ~/.ssh/id_rsa'));
            expect((await ide.asked()).warning).toContain('keys and credentials');
            await ide.answer({ kind: 'decline' });
            await ide.ready();
            expect(ide.heard).not.toContain('made-up-key');
            await ide.server.setOption(ide.id, 'mode', 'default');
        });

        it('calls an IDE tool, with no card for a read and one for a write', async () => {
            ide.sandbox.write({ 'hidden.txt': 'persimmon\n' });
            await ide.turn('Look', ...agent.ideTool('ReadFile', { path: 'hidden.txt' }), ...agent.ideTool('show_markdown', { content: 'Hello' }));
            expect(ide.entries).toContainEqual(expect.objectContaining({ name: 'ReadFile', path: expect.stringMatching(/hidden\.txt$/), state: 'done' }));
            ['persimmon', 'Shown.'].forEach(words => expect(ide.heard).toContain(words));
            await ide.send('Write', ...agent.ideTool('WriteFile', { path: 'tool.txt', content: 'by tool\n' }));
            await ide.answer({ kind: 'accept' });
            await ide.ready();
            expect(ide.sandbox.read('tool.txt')).toBe('by tool\n');
        });

        it('changes no file in Plan, through the IDE\'s tools either', async () => {
            const path = ide.sandbox.path('planned');
            await ide.server.setOption(ide.id, 'mode', 'plan');
            await ide.turn('Plan', ...agent.ideTool('WriteFile', { path, content: 'no\n' }), ...agent.ideTool('DeleteFile', { path: 'tool.txt' }));
            expect([ide.heard.includes('so no file may change'), existsSync(path), ide.sandbox.read('tool.txt')]).toEqual([true, false, 'by tool\n']);
            await ide.server.setOption(ide.id, 'mode', 'default');
        });

        it('stops while it streams and while it asks', async () => {
            await ide.send('Talk', { pieces: (async function* () {
                yield 'This goes on and on, for ever and ever and ever.\n\n';
                await gate().opened;
            })() });
            await eventually(() => texts('text').join()).toContain('This goes on');
            await ide.server.interrupt(ide.id);
            await ide.ready();
            await ide.send('Run', agent.shell('touch never'));
            await ide.answer({ kind: 'cancel' });
            await ide.ready();
            await ide.turn('Still there?', 'Aye.');
            expect([texts('text').at(-1), existsSync(ide.sandbox.path('never'))]).toEqual(['Aye.', false]);
            expect(ide.entries.filter(entry => entry.kind === 'notice' && entry.topic === 'error')).toEqual([]);
        });

        it('stops a running command, and keeps what it has printed', async () => {
            // Codex can miss what a command prints at its very start.
            await ide.send('Run', agent.shell('touch ran; while true; do seq 4001 4020; sleep 0.987; done'));
            await ide.answer({ kind: 'accept' });
            // Claude reports a command's output only at its end.
            const live = agent.id !== 'claude';
            await eventually(() => ide.processes.map(({ command }) => command)).toContain('sleep 0.987');
            await eventually(lastCard).toMatchObject({ state: 'running', ...live && { output: expect.stringMatching(/^4011\n[^]*4020$/) } });
            await ide.server.interrupt(ide.id);
            await ide.ready();
            expect(lastCard()).toMatchObject({ state: 'failed', ...live && { output: expect.stringMatching(/4001\n[^]*4020/) } });
            expect(texts('notice').at(-1)).toBe('Interrupted');
            await eventually(() => ide.processes.map(({ command }) => command).join()).not.toContain('sleep 0.987');
        });

        it('shows a model\'s error as an error, and goes on', async () => {
            let failing = true;
            const step = () => failing ? (ide.model.script(step), agent.error('The pipes are frozen')) : 'Thawed.';
            await ide.turn('Fail', step);
            expect(ide.entries.filter(entry => JSON.stringify(entry).includes('The pipes are frozen'))).toMatchObject([{ kind: 'notice', topic: 'error' }]);
            failing = false;
            await ide.turn('Again');
            expect(texts('text').at(-1)).toBe('Thawed.');
        });

        it('leaves no port open to others', async () => {
            for (const port of listeningPorts(ide.processes.map(({ pid }) => pid))) {
                expect((await fetch(`http://127.0.0.1:${port}/session`)).status).toBe(401);
            }
            expect(ide.info.status).toBe('ready');
        });

        it('shows a crash, keeps the transcript and resumes', async () => {
            const rows = ide.entries.length;
            if (agent.crash) {
                const mend = await agent.crash();
                await ide.turn('Anyone?');
                expect(ide.entries.at(-1)).toMatchObject({ kind: 'notice', topic: 'error' });
                await mend();
            } else {
                ide.processes.filter(({ command }) => !command.startsWith('/bin/sh -c')).forEach(({ pid }) => stillAlive([pid]).length && process.kill(pid, 'SIGKILL'));
                await eventually(() => ide.info.status).toBe('failed');
                await ide.server.start(ide.session.key);
                await ide.ready();
                expect(ide.entries).toHaveLength(rows);
            }
            await ide.turn('Back?', 'Back again.');
            expect(ide.heard).toContain('kumquat');
        });

        it('ends with its session', async () => {
            const pids = ide.processes.map(({ pid }) => pid);
            expect(pids).not.toEqual([]);
            await ide.shutDown();
            await eventually(() => stillAlive(pids)).toEqual([]);
            expect(ide.sandbox.list()).toEqual(['a b.txt', 'hidden.txt', 'new.txt', 'ran', 'tool.txt']);
        });

        it('has its history after a restart, and goes on from it', async () => {
            await ide.boot();
            await ide.open({ continueLast: true });
            await ide.server.loadEarlier(ide.id, ide.entries[0].id, true);
            expect([texts('user')[0], texts('text').at(-1)]).toEqual(['Remember the word kumquat', 'Back again.']);
            await ide.turn('What was the word?', 'That one.');
            expect(ide.heard).toContain('kumquat');
            expect(texts('text').filter(text => text.startsWith('Ahoy'))).toHaveLength(1);
        });

        it('takes a prompt and a tool\'s result that were cut inside an emoji', async () => {
            ide.sandbox.write({ 'hidden.txt': `${'😀'.repeat(30_000)}\n.${'😀'.repeat(30_000)}\n` });
            await ide.turn('Half \ud83d a smile', ...[1, 2].flatMap(offset => agent.ideTool('ReadFile', { path: 'hidden.txt', offset })));
            expect(ide.heard).toContain('Half \uFFFD a smile');
            expect(ide.entries.filter(({ kind }) => kind === 'tool').slice(-2)).toMatchObject([{ state: 'done' }, { state: 'done' }]);
        });
    });
}
