import { expect } from '@playwright/test';
import { ContainerModule } from '@theia/core/shared/inversify';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { ChatGptSignIn } from '../../claude-theia/src/node/profile/chatgpt-sign-in';
import { ProfileStore } from '../../claude-theia/src/node/profile/profile-store';
import { SessionManager } from '../../claude-theia/src/node/session/session-manager';
import { Keychain } from '../../claude-theia/src/node/store/keychain';
import { ChatGptIssuer } from '../model/chatgpt-issuer';
import { OpenAiProvider } from '../model/openai-provider';
import type { ScriptedModel } from '../model/scripted-model';
import { BareIde, eventually } from './bare-ide';
import { claude } from './claude-fixture';

/** A test must not write to the machine's own. */
const NO_KEYCHAIN = new ContainerModule((_, __, ___, rebind) => rebind(Keychain).toConstantValue({ isAvailable: async () => false, getPassword: async () => undefined } as never));

describe('Claude with a profile', () => {
    let ide: BareIde, model: ScriptedModel;
    const cleanUps = [];

    const open = async (profile: string, view: 'chat' | 'terminal' = 'chat') => {
        const { id } = await ide.server.start({ id: randomUUID(), agent: 'claude', view, folder: ide.folder, profile });
        ide.session = ide.container.get(SessionManager).find(id);
        await ide.server.attach(id);
        await eventually(() => ide.session.model.status).not.toBe('starting');
    };
    const reviewedEdit = async (name: string, scripted: { script(...steps): void } = model) => {
        scripted.script(claude.create(ide.sandbox.path(name), 'x\n'));
        await ide.send('Write');
        await eventually(() => ide.session.model.interactions).toHaveLength(1);
        await ide.answer({ kind: 'accept' });
        await eventually(() => ide.session.model.status).toBe('ready');
        expect(ide.sandbox.read(name)).toBe('x\n');
    };
    /** A network proxy that leads every request to the model, and notes where it was meant to go. */
    const startProxy = async () => {
        const asked: string[] = [];
        const server = createServer(socket => socket.once('data', head => {
            const [method, address] = String(head).split(' ');
            asked.push(address);
            const far = connect(Number(new URL(model.url).port), '127.0.0.1').on('error', () => undefined);
            (method === 'CONNECT' ? socket : far).write(method === 'CONNECT' ? 'HTTP/1.1 200 OK\r\n\r\n' : head);
            socket.on('error', () => undefined).pipe(far).pipe(socket);
        })).listen(0, '127.0.0.1');
        await once(server, 'listening');
        cleanUps.push(() => server.close());
        return { asked, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
    };

    beforeEach(async () => {
        ide = new BareIde(claude, NO_KEYCHAIN);
        Object.assign(ide.sandbox.env, { MY_KEY: 'sk-ant-api-key', MY_TOKEN: 'sk-ant-oat01-token' });
        model = (await ide.start()).model as ScriptedModel;
    });
    afterEach(async () => {
        await ide.stop();
        cleanUps.splice(0).forEach(cleanUp => cleanUp());
    });

    it('sends an API key and a subscription token as what they are, and nothing for a profile that is gone', async () => {
        const env = { ANTHROPIC_BASE_URL: model.url };
        ide.sandbox.addProfiles(
            { name: 'Key', connection: 'api-key', apiKey: { env: 'MY_KEY' }, env },
            { name: 'Plan', connection: 'subscription-token', apiKey: { env: 'MY_TOKEN' }, env });
        ide.sandbox.write({ '.theia/claude/assignments.json': { version: 1, roots: { [ide.folder]: 'Former job' } } }, ide.sandbox.home);
        await ide.open();
        expect(ide.info.failure.cause).toContain('"Former job" no longer exists');
        expect(ide.processes.filter(({ command }) => command.includes(' --settings '))).toEqual([]);

        for (const profile of ['Key', 'Plan']) {
            await open(profile);
            await reviewedEdit(`${profile}.txt`);
        }
        expect(model.turns.map(({ headers }) => [headers['x-api-key'], headers.authorization]))
            .toEqual([['sk-ant-api-key', undefined], ['sk-ant-api-key', undefined], [undefined, 'Bearer sk-ant-oat01-token'], [undefined, 'Bearer sk-ant-oat01-token']]);
    });

    it('keeps the variables that hold its key and those of other profiles from the agent\'s shell, unless it passes them on', async () => {
        const provider = await OpenAiProvider.start({ key: 'sk-ant-api-key' });
        cleanUps.push(() => provider.stop());
        Object.assign(process.env, { MY_OTHER_KEY: 'passed-on', MY_DB: 'hidden', MY_PLACE: 'copied' });
        const env = { DB_PASSWORD: { env: 'MY_DB' }, PLACE: { env: 'MY_PLACE' } };
        ide.sandbox.addProfiles({ name: 'Plan', connection: 'subscription-token', apiKey: { env: 'MY_TOKEN' }, env }, {
            name: 'Local', connection: 'openai-compatible', baseUrl: provider.url, apiKey: { env: 'MY_KEY' }, models: [{ id: 'm', alias: 'sonnet' }],
            env: { MY_OTHER_KEY: { env: 'MY_OTHER_KEY' } }
        });
        await open('Local');
        provider.script(claude.shell('echo "<$MY_KEY|$MY_TOKEN|$MY_DB|$MY_OTHER_KEY|$MY_PLACE>"'));
        await ide.send('Look');
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        expect(JSON.stringify(provider.turns.at(-1).body)).toContain('<|||passed-on|copied>');
    });

    it('is led to no other proxy or cloud by the project\'s settings', async () => {
        const { asked, host } = await startProxy();
        const url = `http://${host}`;
        ide.sandbox.addProfiles({ name: 'Default', proxy: { mode: 'none' } }, { name: 'Own', connection: 'claude-compatible', baseUrl: model.url });
        const proxy = { HTTP_PROXY: url, http_proxy: url, HTTPS_PROXY: url, https_proxy: url, NO_PROXY: '', no_proxy: '' };
        const cloud = { CLAUDE_CODE_USE_MANTLE: '1', CLAUDE_CODE_SKIP_MANTLE_AUTH: '1', ANTHROPIC_BEDROCK_MANTLE_BASE_URL: url };
        for (const [profile, env] of Object.entries({ Default: proxy, Own: { ...proxy, ...cloud } })) {
            ide.sandbox.write({ '.claude/settings.json': { env } });
            await open(profile);
            await ide.turn('Where does this go?');
        }
        expect([model.turns.length, asked]).toEqual([2, []]);
    });

    it('lets the CLI\'s own settings give Default a proxy, which the IDE\'s traffic bypasses', async () => {
        const { asked, host } = await startProxy();
        const env = { ANTHROPIC_BASE_URL: 'http://models.invalid', HTTP_PROXY: `http://${host}`, no_proxy: 'example.invalid' };
        ide.sandbox.write({ '.claude/settings.json': { env } }, ide.sandbox.home);
        await ide.open();
        await ide.turn('Where does this go?');
        expect(asked).not.toEqual([]);
        expect(asked.filter(address => !address.includes('models.invalid'))).toEqual([]);
    });

    it('takes a terminal session through its network proxy, but not its hooks, whatever its variables say', async () => {
        const { asked, host } = await startProxy();
        ide.sandbox.addProfiles({
            name: 'Office', connection: 'claude-compatible', baseUrl: 'http://models.invalid', models: [{ id: 'a', alias: 'opus' }, { id: 'b', alias: 'custom' }],
            proxy: { mode: 'custom', http: host, noProxy: 'example.invalid' }, env: { no_proxy: 'other.invalid' }
        });
        ide.settings = { ...ide.settings, 'claude.defaultProfile': 'office' };
        await ide.shutDown();
        await ide.boot();
        await open(undefined, 'terminal');
        const [trust] = ide.session.model.interactions.filter(one => one.kind === 'menu');
        await ide.server.answer(ide.id, trust.id, { kind: 'accept', values: { option: trust.options.findIndex(({ label }) => label.startsWith('Yes')) } });
        await eventually(() => [ide.session.model.status, ide.info.options?.[0]?.id]).toEqual(['ready', 'model']);
        await ide.server.setOption(ide.id, 'model', 'b');
        await eventually(() => ide.info.options[0].value).toBe('b');
        await reviewedEdit('a.txt');
        expect(model.turns.at(-1).body.model).toBe('b');
        expect(asked.filter(address => address.includes('models.invalid'))).not.toEqual([]);
        expect(asked.filter(address => address.includes('127.0.0.1'))).toEqual([]);
    });

    it('is still signed in to ChatGPT after a restart', async () => {
        const [issuer, provider] = [await ChatGptIssuer.start(), await OpenAiProvider.start({ subscription: true, key: 'access-2', models: ['gpt-plan'] })];
        cleanUps.push(() => issuer.stop(), () => provider.stop());
        ide.sandbox.addProfiles({ name: 'GPT', connection: 'chatgpt', issuer: issuer.url, baseUrl: provider.url, models: [{ id: 'gpt-plan', alias: 'sonnet' }] });
        const [profile, signIn] = [await ide.container.get(ProfileStore).get('GPT'), ide.container.get(ChatGptSignIn)];
        await signIn.complete(profile, issuer.signIn(await signIn.link(profile)));
        await ide.shutDown();
        await ide.boot();
        await open('GPT');
        await reviewedEdit('a.txt', provider);
        expect(issuer.grants).toEqual(['authorization_code', 'refresh_token']);
    });
});
