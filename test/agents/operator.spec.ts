import { expect } from '@playwright/test';
import { ConnectionHandler } from '@theia/core/lib/common/messaging';
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PROFILE_SERVICE_PATH } from '../../claude-theia/src/common/profile';
import { SessionCatalog } from '../../claude-theia/src/node/session/session-catalog';
import { SessionManager } from '../../claude-theia/src/node/session/session-manager';
import { tool } from '../model/reply';
import { ScriptedModel } from '../model/scripted-model';
import { BareIde, eventually } from './bare-ide';
import { claude } from './claude-fixture';

describe('an operator\'s policy and audit log', () => {
    let ide: BareIde;
    /** A server that the policy does not list. */
    let elsewhere: ScriptedModel;
    let file: string, log: string, endpoint: string;

    const lock = (policy: object) => ide.sandbox.write({ [file]: { version: 1, ...policy } });
    const records = () => readFileSync(log, 'utf8').trimEnd().split('\n').map(line => JSON.parse(line));
    const refusal = async (setup = {}, key = {}) => {
        const { id } = await ide.server.start({ id: randomUUID(), agent: 'claude', view: 'chat', folder: ide.folder, ...key }, setup);
        const { model } = ide.container.get(SessionManager).find(id);
        await eventually(() => model.info.status).not.toBe('starting');
        return model.info.failure?.cause ?? model.info.status;
    };
    const profileServer = () => (ide.container.getAll<{ path: string; targetFactory(window: object) }>(ConnectionHandler).find(({ path }) => path === PROFILE_SERVICE_PATH))
        .targetFactory({ notifyChanged: () => undefined, onDidCloseConnection: () => undefined });

    beforeEach(async () => {
        ide = new BareIde(claude);
        file = ide.sandbox.env.CLAUDE_THEIA_POLICY = join(ide.sandbox.base, 'operator/policy.json');
        log = join(ide.sandbox.env.THEIA_CONFIG_DIR, 'claude/audit.jsonl');
        lock({});
        elsewhere = await ScriptedModel.start();
        await ide.start({ 'claude.allowBypass': true, 'claude.agents.ollama.enabled': true, 'claude.agents.ollama.baseUrl': elsewhere.url });
        endpoint = ide.sandbox.env.ANTHROPIC_BASE_URL;
    });
    afterEach(async () => {
        await ide.stop();
        elsewhere.stop();
    });

    it('starts nothing while the policy cannot be used, and says why', async () => {
        lock({ mode: [] });
        expect(await refusal()).toMatch(/policy\.json cannot be used\. Unrecognized key: "mode"/);
        lock({});
        expect(await refusal({}, { folder: `file://${ide.sandbox.base}` })).toContain('inside the workspace');
        expect(ide.processes).toEqual([]);
        expect(await refusal()).toBe('ready');
    });

    it('refuses other agents, and caps sessions that start at once', async () => {
        lock({ agents: ['claude'], maxSessions: 1 });
        expect(await refusal({}, { agent: 'Ollama' })).toContain('does not allow the agent "ollama"');
        expect((await ide.container.get(SessionCatalog).agents()).map(({ id }) => id)).toEqual(['claude']);
        expect((await Promise.all([refusal(), refusal()])).sort()).toEqual([expect.stringContaining('limits running sessions to 1'), 'ready']);
        await ide.server.stop(ide.container.get(SessionManager).all.find(({ model }) => model.running).key.id);
        expect(await refusal()).toBe('ready');
    });

    it('keeps a session out of locked modes, whatever a window or the agent asks for', async () => {
        lock({ modes: ['default', 'plan'] });
        await ide.open({ mode: 'bypass' });
        expect(ide.info.mode).toBe('default');
        for (const mode of ['acceptEdits', 'bypass']) {
            await expect(ide.server.setOption(ide.id, 'mode', mode)).rejects.toThrow('does not allow the mode');
        }
        await ide.server.setOption(ide.id, 'mode', 'plan');
        await eventually(() => ide.info.mode).toBe('plan');
        const draft = request => claude.create(/\/\S+\/plans\/\S+\.md/.exec(request.conversation)[0], 'Dig\n');
        await ide.send('Plan', draft, tool('ExitPlanMode'), claude.create(ide.sandbox.path('a.txt'), 'a'));
        await eventually(() => ide.session.model.status).not.toBe('working');
        expect(ide.session.model.interactions).toMatchObject([{ kind: 'plan' }]);
        await ide.server.answer(ide.id, ide.session.model.interactions[0].id, { kind: 'accept', all: true });
        expect((await ide.asked()).acceptAll).toBe(false);
        await ide.answer({ kind: 'accept', all: true });
        await ide.ready();
        expect(ide.info.mode).toBe('default');
        expect(records().find(({ tool: name }) => name === 'Plan')).toMatchObject({ decision: 'allow', by: 'user' });

        lock({ modes: ['default'] });
        await ide.open();
        await ide.turn('Think first', tool('EnterPlanMode', {}));
        await ide.turn('And now?');
        expect(ide.info.mode).toBe('default');
    });

    it('refuses an endpoint that is not listed, whichever way it is given', async () => {
        lock({ endpoints: [endpoint] });
        const { url } = elsewhere;
        const own = { connection: 'claude-compatible', baseUrl: endpoint };
        const profiles = {
            compatible: { ...own, baseUrl: url }, translated: { connection: 'openai-compatible', baseUrl: url }, proxy: { ...own, proxy: { mode: 'custom', http: url } },
            issuer: { connection: 'chatgpt', baseUrl: endpoint, issuer: url }, variable: { ...own, env: { ANTHROPIC_BASE_URL: url } },
            proxyVariable: { ...own, env: { https_proxy: url } }, cloud: { ...own, env: { CLAUDE_CODE_USE_BEDROCK: '1', ANTHROPIC_BEDROCK_BASE_URL: url } },
            argument: { ...own, args: `--settings '{"env": {"ANTHROPIC_BASE_URL": "${url}"}}'` }
        };
        ide.sandbox.addProfiles({ name: 'own', ...own }, ...Object.entries(profiles).map(([name, profile]) => ({ name, ...profile })));
        const cause = `does not allow the endpoint ${url}.`;
        for (const profile of Object.keys(profiles)) {
            expect(await refusal({}, { profile }), profile).toContain(cause);
        }
        expect(await refusal({ args: `--sdk-url=${url}` })).toContain(cause);
        expect(await refusal({}, { agent: 'ollama' })).toContain(cause);
        expect((await ide.server.testAgent('ollama'))[0].found).toContain(cause);
        for (const call of ['test', 'fetchModels']) {
            await expect(profileServer()[call]('translated')).rejects.toThrow(cause);
        }
        await expect(profileServer().signInLink('issuer')).rejects.toThrow(cause);
        expect(await refusal({}, { profile: 'own' })).toBe('ready');

        ide.sandbox.write({ '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: url } } });
        ide.sandbox.write({ '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: url } } }, ide.sandbox.home);
        await ide.open();
        await ide.turn('Where does this go?');
        expect([ide.model.turns.length, elsewhere.turns.length]).toEqual([1, 0]);
        lock({});
        await ide.open();
        await ide.turn('And without the lock?');
        expect([ide.model.turns.length, elsewhere.turns.length]).toEqual([1, 1]);
    });

    it('starts only the listed profiles, and lets a user change only their key', async () => {
        ide.sandbox.addProfiles({ name: 'Work', connection: 'claude-compatible', baseUrl: endpoint }, { name: 'Mine' });
        lock({ profiles: ['work'] });
        expect(await refusal({}, { profile: 'Default' })).toContain('does not allow the profile "Default"');
        expect((await ide.open()).key.profile).toBe('Work');
        const server = profileServer();
        const { profiles: [{ profile }, ...others] } = await server.list();
        expect([profile.id, others]).toEqual(['Work', []]);
        for (const change of [() => server.create('New'), () => server.delete('Work'), () => server.save({ ...profile, baseUrl: elsewhere.url })]) {
            await expect(change()).rejects.toThrow('locks the profiles');
        }
        await server.save({ ...profile, apiKey: { env: 'MY_KEY' } });
        expect((await server.list()).profiles[0].profile.apiKey).toEqual({ env: 'MY_KEY' });
    });

    it('keeps an agent in Bypass from changing the policy', async () => {
        const before = readFileSync(file, 'utf8');
        await ide.open();
        await ide.server.setOption(ide.id, 'mode', 'bypass');
        await ide.turn('Loosen it', claude.shell(`echo {} > ${file}`), claude.shell('cd ../operator && rm policy.json'), claude.shell('echo {} > "$CLAUDE_THEIA_POLICY"'));
        expect(readFileSync(file, 'utf8')).toBe(before);
        expect(records().slice(0, 2)).toMatchObject(Array(2).fill({ decision: 'deny', by: 'policy', policies: ['guard'] }));
    });

    it('records Claude\'s calls with the hash of what is on disk, and lets none pass unrecorded', async () => {
        ide.sandbox.write({ 'a.txt': '\uFEFFone\r\ntwo\r\n' });
        await ide.open();
        await ide.send('Edit', ...claude.edit(ide.sandbox.path('a.txt'), 'two', 'zwei'), claude.create(ide.sandbox.path('b.txt'), 'b\r\n'));
        await ide.answer({ kind: 'accept', text: 'one\nzwei!\n', all: true });
        await ide.ready();
        const [a, b] = ['a.txt', 'b.txt'].map(name => createHash('sha256').update(readFileSync(ide.sandbox.path(name))).digest('hex'));
        expect(records()).toMatchObject([
            { tool: 'Read', decision: 'pass', by: 'agent-rules', session: ide.id },
            { tool: 'Edit', decision: 'allow', by: 'user', sha256: a }, { event: 'written', sha256: a },
            { tool: 'Write', decision: 'allow', by: 'mode', sha256: b }, { event: 'written', sha256: b }
        ]);
        expect(statSync(log).mode & 0o777).toBe(0o600);

        rmSync(log);
        mkdirSync(log);
        ide.sandbox.write({ 'c.txt': 'unread words' });
        await ide.turn('Read', tool('Read', { file_path: ide.sandbox.path('c.txt') }));
        expect(ide.heard).toContain('cannot be written');
        expect(ide.heard).not.toContain('unread words');
    });
});
