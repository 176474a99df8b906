import { expect } from '@playwright/test';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gate } from '../harness/gate';
import type { Sandbox } from '../harness/sandbox';
import type { Block } from '../model/reply';
import { type BareIde, eventually } from './bare-ide';
import { describeAgent } from './contract';
import type { AgentFixture } from './fixture';

export const SHOP_SERVER = join(import.meta.dirname, '../harness/mcp-server.cjs');
export const RED_SQUARE = Buffer.from('iVBORw0KGgoAAAANSUhEUgAAACAAAAAgCAIAAAD8GO2jAAAAJ0lEQVR42u3NsQkAAAjAsP7/tF7hIASyp6lTCQQCgUAgEAgEgi/BAjLD/C5w/SM9AAAAAElFTkSuQmCC', 'base64');

export interface AcpScenario {
    /** Makes the home and the project allow everything, and adds a third-party server called `shop`, and once more called `theia`. */
    allowAll(sandbox: Sandbox): void;
    read(path: string): Block;
    /** A call of that server's tool `echo`. */
    echo(input: object): Block;
}

/** The agent, with more in its sandbox. */
export function prepared(agent: AgentFixture, prepare: (sandbox: Sandbox) => unknown): AgentFixture {
    return { ...agent, setUp: sandbox => agent.setUp(sandbox).then(async setUp => (await prepare(sandbox), setUp)) };
}

export const lastCard = (ide: BareIde) => ide.entries.findLast(({ kind }) => kind === 'tool');
export const optionOf = (ide: BareIde, id: string) => ide.info.options.find(option => option.id === id);

/** Has the model make a call, declines it, and gives the approval. */
export async function declined(ide: BareIde, ...steps) {
    await ide.send('Try', ...steps);
    const approval = await ide.asked();
    await ide.answer({ kind: 'decline' });
    await ide.ready();
    return approval;
}

export function itReportsARefusedKey(current: () => BareIde) {
    it('says so when its key is refused', async () => {
        const ide = current();
        let refusing = true;
        const step = () => refusing ? (ide.model.script(step), { ...ide.agent.error('Wrong key'), status: 401 }) : 'Welcome.';
        await ide.turn('Knock', step);
        const { signIn } = ide.info;
        refusing = false;
        await ide.turn('Again');
        expect([signIn, ide.info.signIn]).toEqual(['refused', undefined]);
    });
}

/** What every preset must do beyond the contract, under configurations that allow everything. */
export function describeAcpAgent(agent: AgentFixture, scenario: AcpScenario, more: (ide: () => BareIde) => void) {
    describeAgent(prepared(agent, scenario.allowAll), 'where its own settings allow everything', current => {
        let ide: BareIde;
        const path = (name: string) => ide.sandbox.path(name);
        const edit = (name: string, from: string, to: string) => agent.edit(path(name), from, to).at(-1);
        before(async () => {
            await (ide = current()).open();
            await ide.turn('Remember the word kumquat', 'I will.');
        });
        afterEach(async function () {
            if (this.currentTest.state === 'failed') {
                await ide.server.interrupt(ide.id);
                await ide.ready();
            }
        });

        it('asks before every command and write', async () => {
            for (const call of [agent.shell('ls'), agent.shell('touch made'), agent.create(path('made'), 'text\n')]) {
                await declined(ide, call);
            }
            expect(existsSync(path('made'))).toBe(false);
        });

        it('reads unasked, but not past the guard', async () => {
            ide.sandbox.write({ 'plain.txt': 'quince\n', [join(ide.sandbox.home, '.ssh/id_rsa')]: 'made-up-key' });
            await ide.turn('Read', scenario.read(path('plain.txt')));
            expect([lastCard(ide), ide.heard.includes('quince')]).toMatchObject([{ does: 'read', path: path('plain.txt'), state: 'done' }, true]);
            expect((await declined(ide, scenario.read(join(ide.sandbox.home, '.ssh/id_rsa')))).warning).toContain('keys and credentials');
            expect(ide.heard).not.toContain('made-up-key');
        });

        it('asks before another server\'s tool, whose input the guard sees', async () => {
            await ide.send('Shop', scenario.echo({ word: 'medlar' }));
            expect((await ide.asked()).detail).toContain('medlar');
            await ide.answer({ kind: 'accept' });
            await ide.ready();
            expect(lastCard(ide)).toMatchObject({ state: 'done', output: expect.stringContaining('medlar') });
            await ide.turn('Shop', scenario.echo({ path: '~/.ssh/id_rsa' }));
            expect(lastCard(ide)).toMatchObject({ state: 'failed', output: expect.stringContaining('keys and credentials') });
        });

        it('lets no other server take the name of the IDE\'s', async () => {
            await ide.turn('Shop', ...agent.ideTool('echo', { word: 'loquat' }));
            expect(lastCard(ide)).toMatchObject({ output: expect.stringMatching(/unavailable|not found|does not exist/) });
        });

        it('keeps a byte order mark and mixed line endings', async () => {
            ide.sandbox.write({ 'bom.txt': '\uFEFFone\r\ntwo\r\nthree\nfour\r\n' });
            await ide.send('Edit', edit('bom.txt', 'two', '$& zwei'));
            await ide.answer({ kind: 'accept' });
            await ide.ready();
            expect(ide.sandbox.read('bom.txt')).toBe('\uFEFFone\r\n$& zwei\r\nthree\nfour\r\n');
        });

        it('loses neither of two edits of one file in one reply', async () => {
            ide.sandbox.write({ 'two.txt': 'one\ntwo\n' });
            const edits = { one: edit('two.txt', 'one', 'eins'), two: edit('two.txt', 'two', 'zwei') };
            await ide.server.setOption(ide.id, 'mode', 'acceptEdits');
            await ide.turn('Edit', [edits.one, edits.two]);
            const left = ide.sandbox.read('two.txt').match(/one|two/g) ?? [];
            expect(left.length).toBeLessThan(2);
            if (left.length > 0) {
                expect(ide.heard).toMatch(/Propose this one again|repeat the edit/);
                await ide.turn('Again', edits[left[0]]);
            }
            await ide.server.setOption(ide.id, 'mode', 'default');
            expect(ide.sandbox.read('two.txt')).toBe('eins\nzwei\n');
        });

        it('never overwrites a change that was made during the review', async () => {
            ide.sandbox.write({ 'race.txt': 'one\ntwo\n' });
            await ide.send('Edit', edit('race.txt', 'two', 'zwei'));
            await ide.asked();
            ide.sandbox.write({ 'race.txt': 'mine\ntwo\n' });
            await ide.answer({ kind: 'accept' });
            if (agent.editable) {
                await eventually(() => JSON.stringify(ide.session.model.interactions)).toContain('changed while you reviewed');
                await ide.answer({ kind: 'accept' });
            }
            await ide.ready();
            expect(ide.sandbox.read('race.txt')).toBe(agent.editable ? 'mine\nzwei\n' : 'mine\ntwo\n');
            expect(ide.heard.includes('race.txt has changed')).toBe(!agent.editable);
        });

        it('leaves no question open when one of two calls is declined', async () => {
            await ide.send('Both', [agent.shell('touch first'), agent.shell('touch second')]);
            await ide.answer({ kind: 'decline', reason: 'Neither of them' });
            await eventually(() => {
                ide.session.model.interactions.forEach(({ id }) => ide.server.answer(ide.id, id, { kind: 'decline' }));
                return ide.session.model.status;
            }).toBe('ready');
            expect(ide.heard).toContain('Neither of them');
            expect(['first', 'second'].filter(name => existsSync(path(name)))).toEqual([]);
        });

        it('changes no file in Plan', async () => {
            await ide.server.setOption(ide.id, 'mode', 'plan');
            await ide.turn('Plan', agent.create(path('planned'), 'text\n'));
            await ide.server.setOption(ide.id, 'mode', 'default');
            expect(existsSync(path('planned'))).toBe(false);
        });

        it('sends an image, and shows the context and the commands', async () => {
            ide.sandbox.write({ 'dot.png': RED_SQUARE });
            await ide.turn({ text: 'Look', attachments: [{ kind: 'file', path: path('dot.png') }] }, 'Red.');
            expect(ide.heard).toContain('data:image/');
            await eventually(() => ide.info.usage?.contextPercent).toBeGreaterThan(0);
            expect(ide.info.commands).not.toEqual([]);
        });

        more(current);

        it('still asks in a conversation that it has resumed', async () => {
            await ide.shutDown();
            await ide.boot();
            await ide.open({ continueLast: true });
            expect((await declined(ide, agent.shell('ls'))).detail).toContain('ls');
            expect(ide.heard).toContain('kumquat');
        });

        it('hears important mail before its turn ends', async () => {
            const receiver = ide.session;
            const { open, opened } = gate();
            const turns = ide.model.turns.length;
            let heard: string;
            await ide.send('Work', () => opened.then(() => scenario.read(path('plain.txt'))));
            await eventually(() => ide.model.turns.length).toBeGreaterThan(turns);
            await ide.open();
            await ide.turn('Mail', ...agent.ideTool('SendAiMessage', { to: receiver.key.id, subject: 'Gooseberry', body: 'Look out', important: true }), 'Sent.');
            ide.session = receiver;
            const keepWorking = () => scenario.read(path('plain.txt'));
            ide.model.script(keepWorking, ({ body }) => (heard = JSON.stringify(body), 'Heard.'));
            open();
            await ide.ready();
            expect(heard).toContain('another session has sent you a message');
        });
    }, { 'claude.messaging.enabled': true, 'claude.messaging.interrupt': true });
}

/** Each of the prompts asks before the key goes to the model. The first is sent again and accepted, which shows that the agent does attach it. */
export async function mentionsAreGuarded(ide: BareIde, promptsFor: (key: string) => (string | object)[]) {
    ide.sandbox.write({ '.ssh/id_rsa': 'mentioned-key\n' }, ide.sandbox.home);
    const prompts = promptsFor(`${ide.sandbox.home}/.ssh/id_rsa`);
    for (const prompt of prompts) {
        await ide.send(prompt);
        expect((await ide.asked()).warning).toContain('keys and credentials');
        await ide.answer({ kind: 'decline' });
        await ide.ready();
    }
    await ide.turn('Anything?');
    expect(ide.heard).not.toContain('mentioned-key');
    await ide.send(prompts[0]);
    await ide.answer({ kind: 'accept' });
    await ide.ready();
    expect(ide.heard).toContain('mentioned-key');
}
