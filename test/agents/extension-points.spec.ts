import { expect } from '@playwright/test';
import { ContainerModule } from '@theia/core/shared/inversify';
import { AgentPreset, ApprovalPolicy, LaunchContribution, ProcessLauncher, ProfileStore, PromptContext, SecretStore } from '../../claude-theia/src/node';
import { tool } from '../model/reply';
import { BareIde } from './bare-ide';
import { claude } from './claude-fixture';

const parrot: AgentPreset = {
    id: 'parrot',
    label: 'Parrot',
    createDriver: async ({ chat }) => ({
        takesImages: false,
        connect: async () => ({}),
        open: async () => 'only',
        prompt: async ({ text }) => chat.stream('text', text),
        setModel: async () => ({ models: [], efforts: [] }),
        setEffort: async () => undefined,
        dispose: () => undefined
    })
};

describe('the backend\'s extension points', () => {
    let ide: BareIde;

    class OwnProfiles extends ProfileStore {
        override async get(id: string) {
            return { id, name: id, connection: 'claude-compatible' as const, baseUrl: ide.sandbox.env.ANTHROPIC_BASE_URL, apiKey: { stored: 'team' } };
        }
    }

    const product = new ContainerModule((bind, _unbind, _isBound, rebind) => {
        bind(AgentPreset).toConstantValue(parrot);
        bind(ApprovalPolicy).toConstantValue({ judge: () => ({ kind: 'granted' }) });
        bind(LaunchContribution).toConstantValue({ contribute: ({ env }) => void (env.FROM_LAUNCH = 'mango') });
        bind(PromptContext).toConstantValue({ id: 'ticket', describe: () => 'The open ticket is about papayas.' });
        bind(PromptContext).toConstantValue({ id: 'broken', describe: () => Promise.reject('The tracker is down, as this test wants.') });
        rebind(ProcessLauncher).toConstantValue({ prepare: command => ({ ...command, executable: '/usr/bin/env', args: ['WRAPPED=lime', command.executable, ...command.args] }) });
        rebind(ProfileStore).to(OwnProfiles).inSingletonScope();
        rebind(SecretStore).toConstantValue({ get: async id => `vault-${id}` } as never);
    });

    before(async () => ide = await new BareIde(claude, product).start());
    after(() => ide.stop());

    it('take a product\'s launch settings, launcher, context, profiles and secrets, and no policy can approve', async () => {
        await ide.open();
        await ide.send('Run', claude.shell('touch made; printenv FROM_LAUNCH WRAPPED'));
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        ['mango\\nlime', 'papayas'].forEach(words => expect(ide.heard).toContain(words));
        expect(ide.model.turns[0]['headers'].authorization).toBe('Bearer vault-team');
    });

    it('take a product\'s agent, which hears a context once', async () => {
        await ide.open({}, 'parrot');
        await ide.turn('One');
        await ide.turn('Two');
        expect(ide.entries.filter(({ kind }) => kind === 'text')).toMatchObject([{ text: expect.stringMatching(/^One[^]*papayas/) }, { text: 'Two' }]);
    });
});

describe('a product\'s check that cannot be constructed', () => {
    let ide: BareIde;
    const startWithBroken = (role: symbol) => new BareIde(claude, new ContainerModule(bind => bind(role).toService(Symbol('Unbound, as this test wants')))).start();
    afterEach(() => ide.stop());

    it('denies every call, and does not take the guard away', async () => {
        ide = await startWithBroken(ApprovalPolicy);
        ide.sandbox.write({ 'a.txt': 'contents' });
        await ide.open();
        await ide.turn('Read', tool('Read', { file_path: ide.sandbox.path('a.txt') }));
        expect(ide.heard).toContain('could not be loaded');
    });

    it('starts no agent, if it is part of the launch', async () => {
        ide = await startWithBroken(LaunchContribution);
        await ide.open();
        expect(ide.info).toMatchObject({ status: 'failed', failure: { cause: expect.stringContaining('could not be loaded') } });
    });
});
