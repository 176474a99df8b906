import { expect } from 'chai';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EDITOR_CONTEXT, gatherContext } from '../../session/prompt-context.js';
import { PromptBuilder } from './prompt-builder.js';

const selection = (text: string) => ({ path: '/project/a.ts', start: { line: 1, column: 1 }, end: { line: 2, column: 1 }, text });

describe('PromptBuilder', () => {
    let host, builder: PromptBuilder;
    const say = (text: string, rest: object = {}) => builder.text({ id: 'id', text, ...rest });

    beforeEach(() => {
        const instructions = ['Be brief.'];
        host = {
            info: { mode: 'default', agent: { label: 'pi' }, commands: [{ name: 'review' }] },
            roots: ['/project'],
            takeInstructions: () => instructions.pop(),
            promptContext: (prompt, maxLength) => gatherContext([EDITOR_CONTEXT], { session: undefined, prompt, maxLength }),
            screen: async () => ({ kind: 'pass' })
        };
        builder = new PromptBuilder({ cwd: '/project/app' } as never, host);
    });

    it('tells everything at first, and nothing twice', async () => {
        const context = selection('chosen words');
        expect(await say('One', { context })).to.match(/^One\n\n<ide-context>\n.*\/project\/app.*Be brief\..*chosen words.*<\/ide-context>$/s);
        expect(await say('Two', { context })).to.equal('Two');
    });

    it('tells again what the agent may have lost', async () => {
        await say('One', { context: selection('first') });
        builder.forget();
        expect(await say('Two', { context: selection('first') })).to.include('first').and.include('Workspace roots');
    });

    it('tells only what has changed', async () => {
        await say('One', { context: selection('first') });
        expect(await say('Two', { context: selection('second') })).to.include('second').and.not.include('Workspace roots');
        host.roots.push('/library');
        expect(await say('Three', { context: selection('second') })).to.include('/project, /library').and.not.include('second');
        expect(await say('Four', { context: selection('first') })).to.include('first');
    });

    it('tells when Plan mode begins and ends', async () => {
        expect(await say('One')).not.to.include('Plan');
        host.info.mode = 'plan';
        expect(await say('Two')).to.include('is in Plan mode');
        expect(await say('Three')).to.equal('Three');
        host.info.mode = 'acceptEdits';
        expect(await say('Four')).to.include('Plan mode is over');
        expect(await say('Five')).to.equal('Five');
    });

    it('leaves an agent\'s command bare, and keeps the context for the next prompt', async () => {
        expect(await say('/review all')).to.equal('/review all');
        expect(await say('/reviewer')).to.include('Be brief.');
    });

    describe('images', () => {
        let folder: string;
        const attach = (name: string, taken = true) =>
            builder.images({ id: 'id', text: '', attachments: [{ kind: 'file', path: join(folder, name) }] }, taken).catch(error => error.message);

        before(() => {
            folder = mkdtempSync(join(tmpdir(), 'prompt-builder-'));
            Object.entries({ 'a.PNG': 'GIF89a dots', 'page.jpg': '<html>' }).forEach(([name, content]) => writeFileSync(join(folder, name), content));
        });
        after(() => rmSync(folder, { recursive: true }));

        it('reads an image as the type that it really has, and no other file', async () => {
            expect([await attach('a.PNG'), await attach('a.txt', false)]).to.eql([[{ mimeType: 'image/gif', base64: btoa('GIF89a dots') }], []]);
        });

        it('refuses one that is missing, that the model cannot take or that a policy objects to', async () => {
            expect(await attach('b.png')).to.include('does not exist');
            expect(await attach('page.jpg')).to.include('page.jpg is not a PNG');
            expect(await attach('a.PNG', false)).to.include('takes no images');
            host.screen = async () => ({ kind: 'ask', reason: 'It is private.' });
            expect(await attach('a.PNG')).to.equal('It is private.');
        });
    });
});
