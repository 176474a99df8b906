import { expect, test } from '../harness/fixtures';
import { heldReply } from '../harness/gate';
import { OpenAiProvider } from '../model/openai-provider';
import { tool } from '../model/reply';

const KEY = 'provider-key-0123456789';
const FORMATS = [
    { api: 'chat', id: 'deepseek-reasoner', replayed: ['"reasoning_content":"Look first."'] },
    { api: 'responses', id: 'gpt-5.6', replayed: ['"encrypted_content":"sealed:Look first."', '"phase":"commentary"'] }
];

test('the CLI streams a turn with a reviewed edit through each format, and shows a limit\'s reset time', async ({ ide, sandbox, model }) => {
    const providers = await Promise.all(FORMATS.map(() => OpenAiProvider.start({ key: KEY })));
    sandbox.addProfiles(...FORMATS.map(({ api, id }, index) =>
        ({ name: api, connection: 'openai-compatible', baseUrl: providers[index].url, apiKey: { env: 'LOCAL_KEY' }, models: [{ id, alias: 'sonnet' }] })));
    await ide.start({ env: { LOCAL_KEY: KEY } });
    for (const [index, { api, id, replayed }] of FORMATS.entries()) {
        await test.step(api, async () => {
            const provider = providers[index];
            sandbox.write({ 'a.txt': 'tea\n', 'b.txt': 'milk\n' });
            await ide.changeSettings({ 'claude.defaultProfile': api });
            const session = await ide.newSession('Chat');
            const held = heldReply('Reading the café ', 'files.');
            const reads = ['a.txt', 'b.txt'].map(name => tool('Read', { file_path: sandbox.path(name), pages: '' }));
            provider.script([{ thinking: 'Look first.' }, held.reply, ...reads], ide.edit('a.txt', 'tea', 'coffee'), 'All changed.');

            await session.send('Change the drink');
            await expect(session.rows('text')).toHaveText('Reading the café');
            held.release();
            await expect(session.proposed).toContainText('coffee');
            expect(sandbox.read('a.txt')).toBe('tea\n');
            await session.button('Accept').click();
            await expect(session.rows('text', 'All changed.')).toBeVisible();
            await session.expectState('Ready');
            expect(sandbox.read('a.txt')).toBe('coffee\n');
            await expect(session.rows('thinking')).toHaveCount(1);

            expect(provider.requests.map(request => request.refusal).filter(Boolean)).toEqual([]);
            expect(provider.turns.map(request => [request.api, request.body.model])).toEqual(Array(3).fill([api, id]));
            [...replayed, 'milk'].forEach(text => expect(JSON.stringify(provider.turns[2].body)).toContain(text));
            expect(JSON.stringify(ide.agents)).not.toContain(KEY);
            expect(model.requests).toEqual([]);

            provider.fallback = { status: 429, body: { error: { type: 'usage_limit_reached', message: 'The plan is used up.', resets_at: Date.now() / 1000 + 7200 } } };
            await session.send('Again');
            await expect(session.root).toContainText(/The plan is used up\. The limit resets at \d{4}-/);
            expect(provider.turns).toHaveLength(4);
        });
    }
    const { host } = new URL(providers[1].url);
    await Promise.all(providers.map(provider => provider.stop()));
    await ide.session.send('Anyone?');
    await expect(ide.session.rows('notice', `The connection to ${host} failed`)).toHaveCount(1);
});
