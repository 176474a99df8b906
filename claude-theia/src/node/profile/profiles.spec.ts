import { expect } from 'chai';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync, existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ChatGptIssuer } from '../../../../test/model/chatgpt-issuer.js';
import { OperatorPolicy } from '../operator/operator-policy.js';
import { DataFolder } from '../store/data-folder.js';
import { SecretStore } from '../store/secret-store.js';
import { ChatGptSignIn } from './chatgpt-sign-in.js';
import { ProfileEditor } from './profile-editor.js';
import { maskProfile } from './profile-mask.js';
import { ProfileStore } from './profile-store.js';

describe('profiles', () => {
    let base, file, store, editor, signIn;

    /** What a backend has. A second call stands for another backend, or a restart. */
    function services() {
        const windows = { settings: { 'claude.profilesFolder': '', 'claude.defaultProfile': 'Default' } };
        const data = Object.assign(new DataFolder(), { windows, environment: { getConfigDirUri: async () => `file://${base}` } });
        const secrets = Object.assign(new SecretStore(), { data, keychain: { isAvailable: async () => false, getPassword: async () => undefined } });
        const made = { store: Object.assign(new ProfileStore(), { data, secrets, windows }), signIn: Object.assign(new ChatGptSignIn(), { data, secrets }) };
        return { ...made, editor: Object.assign(new ProfileEditor(), { ...made, secrets, windows, policy: new OperatorPolicy() }) };
    }
    const failure = work => work.then(() => expect.fail('It did not fail.'), error => error.message);
    const change = async (id, fields) => editor.save({ ...maskProfile(await store.get(id)), ...fields });

    beforeEach(() => {
        base = mkdtempSync(join(tmpdir(), 'profiles-'));
        file = join(base, 'claude/profiles.json');
        mkdirSync(join(base, 'claude'));
        ({ store, editor, signIn } = services());
    });
    afterEach(() => rmSync(base, { recursive: true }));

    it('keeps typed secrets out of the file and the window, and has them after a restart', async () => {
        await editor.create('Work');
        const mcpServers = { db: { command: 'db', env: { PASS: 'hunter-three' } } };
        await change('Work', { connection: 'openai-compatible', baseUrl: 'a.example/v1', apiKey: { value: 'hunter-one' }, env: { MY_TOKEN: 'hunter-two' }, mcpServers });
        await change('Work', { args: '--verbose' });
        const profile = await store.get('Work');
        expect(JSON.stringify(maskProfile(profile))).not.to.contain('hunter');
        expect(readFileSync(file, 'utf8')).not.to.match(/hunter-(one|two)/);
        expect(profile.mcpServers).to.eql(mcpServers);
        expect(await Promise.all([profile.apiKey, profile.env.MY_TOKEN].map(secret => services().store.reveal(secret)))).to.eql(['hunter-one', 'hunter-two']);
        expect(statSync(join(base, 'claude/secrets.json')).mode & 0o777).to.equal(0o600);
    });

    it('takes a pasted key without its invisible characters, and refuses one that no header can carry', async () => {
        expect(await store.revealKey({ value: '\u200B sk-\u00ADabc\u2060\r\n' })).to.equal('sk-abc');
        for (const value of ['sk-ab…', 'sk-a\nb']) {
            expect(await store.revealKey({ value }).catch(error => error.message)).to.contain('Copy it again');
        }
    });

    it('drops a stored key when the provider changes, but not from a copy', async () => {
        await editor.create('A');
        await change('A', { connection: 'claude-compatible', baseUrl: 'https://a.example', apiKey: { value: 'for-a' } });
        await editor.create('B', 'A');
        await change('A', { baseUrl: 'https://b.example' });
        expect((await store.get('A')).apiKey).to.equal(undefined);
        expect(await store.reveal((await store.get('B')).apiKey)).to.equal('for-a');
        await editor.delete('B', false);
        expect(readFileSync(join(base, 'claude/secrets.json'), 'utf8')).not.to.contain('for-a');
    });

    it('keeps the folder over a rename, and deletes it only when asked', async () => {
        await editor.create('../Old');
        const folder = await store.folderOf(await store.get('../Old'));
        expect(join(folder, '..')).to.equal(join(base, 'claude-profiles'));
        mkdirSync(folder, { recursive: true });
        await change('../Old', { name: 'New' });
        expect(await store.folderOf(await store.get('../Old'))).to.equal(folder);
        const second = await editor.create('../Old');
        expect(await store.folderOf(await store.get(second))).not.to.equal(folder);
        expect(await failure(editor.create(' new '))).to.contain('already');
        expect(await failure(editor.delete('Default', true))).to.contain('cannot be deleted');
        await editor.delete(second, false);
        expect(existsSync(folder)).to.equal(true);
        await editor.delete('../Old', true);
        expect(existsSync(folder)).to.equal(false);
    });

    it('refuses to store a subscription token', async () => {
        await editor.create('Plan');
        expect(await failure(change('Plan', { connection: 'subscription-token', apiKey: { value: 'oat' } }))).to.contain('terms');
        expect(existsSync(join(base, 'claude/secrets.json'))).to.equal(false);
    });

    it('names a wrong field or line, and keeps comments and other entries when it writes', async () => {
        writeFileSync(file, '{ // mine\n"version": 1, "profiles": [{"name": "Bad", "models": [{"id": "x", "alias": "best"}]}, {"name": "Good"},] }');
        expect(await failure(store.get('Bad'))).to.contain('models[0].alias');
        await change('Good', { maxTurns: 2 });
        await editor.create('Third');
        await editor.delete('Good', false);
        expect(readFileSync(file, 'utf8')).to.match(/\/\/ mine[^]*"best"[^]*Third/);
        writeFileSync(file, '{"version": 1,\n"profiles": [oops]}');
        expect(await failure(editor.create('X'))).to.contain('line 2');
        expect(readFileSync(file, 'utf8')).to.contain('oops');
    });

    it('signs in to ChatGPT by a pasted address, and renews the token once for all who need it', async () => {
        const issuer = await ChatGptIssuer.start();
        try {
            const profile = { id: 'GPT', name: 'GPT', connection: 'chatgpt', issuer: issuer.url };
            const stale = issuer.signIn(await signIn.link(profile));
            const address = issuer.signIn(await signIn.link(profile));
            expect(await failure(signIn.complete(profile, stale))).to.contain('earlier link');
            expect(await failure(signIn.complete(profile, 'the-code'))).to.contain('whole address');
            issuer.lifetime = 1;
            await signIn.complete(profile, ` ${address}\n`);
            issuer.lifetime = 3600;
            expect(await Promise.all([signIn, signIn, services().signIn].map(one => one.token(profile)))).to.eql(['access-2', 'access-2', 'access-2']);
            expect(await Promise.all([1, 2].map(() => signIn.token(profile, 'access-2')))).to.eql(['access-3', 'access-3']);
            expect(issuer.grants).to.eql(['authorization_code', 'refresh_token', 'refresh_token']);
            await signIn.signOut(profile);
            expect(await failure(signIn.token(profile))).to.contain('Nobody is signed in');
            expect(await signIn.link(profile)).to.contain('client_id=issued-client');
        } finally {
            issuer.stop();
        }
    });
});
