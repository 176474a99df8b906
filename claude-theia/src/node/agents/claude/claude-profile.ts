import { inject, injectable } from '@theia/core/shared/inversify';
import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CLAUDE_AGENT } from '../../../common/agent.js';
import { errorMessage } from '../../../common/error-message.js';
import { Locks } from '../../../common/locks.js';
import { Profile, ProfileModel, TIERS } from '../../../common/profile.js';
import { agentEnvironment } from '../../process/agent-environment.js';
import { ChatGptSignIn } from '../../profile/chatgpt-sign-in.js';
import { messagesBase } from '../../profile/endpoint.js';
import { dispatcherFor } from '../../profile/network.js';
import { baseUrlOf, requiredKey } from '../../profile/profile-fields.js';
import { isDefault } from '../../profile/profile-schema.js';
import { expandHome, ProfileStore } from '../../profile/profile-store.js';
import { AgentHost, Launch, LaunchContribution, LaunchError } from '../../session/agent-backend.js';
import { checkEndpoints, isConnectionVariable, pinVariables } from './claude-endpoints.js';
import { readOwnSettings } from './claude-settings.js';

/** A tier that has no model of its own gets the nearest that has, so the CLI's background calls never name a model that the provider lacks. */
export function tierModels(models: readonly ProfileModel[]): Record<string, string> {
    const mapped = (tier: string): string | undefined =>
        (models.find(({ alias }) => alias === tier) ?? models.find(({ id, alias }) => !alias && id.toLowerCase().startsWith(tier)))?.id;
    const any = TIERS.map(mapped).find(Boolean) ?? models.find(({ alias }) => alias === 'custom')?.id;
    return any ? Object.fromEntries(TIERS.map(tier => [`ANTHROPIC_DEFAULT_${tier.toUpperCase()}_MODEL`, mapped(tier) ?? any])) : {};
}

/** Adds loopback, in both spellings, to the first of these that lists hosts without proxy. Or else the IDE's hooks and tools would go to a proxy. */
function bypassLoopback(sources: readonly Record<string, string | undefined>[]): Record<string, string> {
    const given = sources.find(env => (env.no_proxy ?? env.NO_PROXY) !== undefined);
    const hosts = given && agentEnvironment(given).no_proxy;
    return hosts ? { no_proxy: hosts, NO_PROXY: hosts } : {};
}

function launchOptions({ maxTurns, maxBudgetUsd, fallbackModel, addDirs = [], betas = [], strictMcp }: Profile): string[] {
    const values = { 'max-turns': [maxTurns], 'max-budget-usd': [maxBudgetUsd], 'fallback-model': [fallbackModel], 'add-dir': addDirs.map(expandHome), betas };
    return [...Object.entries(values).flatMap(([flag, list]) => list.filter(Boolean).map(value => `--${flag}=${value}`)), ...strictMcp ? ['--strict-mcp-config'] : []];
}

/** Puts a launch's profile into the CLI's terms. */
@injectable()
export class ClaudeProfile implements LaunchContribution {
    @inject(ChatGptSignIn) protected readonly signIn!: ChatGptSignIn;
    @inject(ProfileStore) protected readonly store!: ProfileStore;

    async contribute(launch: Launch, host: AgentHost): Promise<void> {
        if (host.key.agent === CLAUDE_AGENT) {
            await this.apply(launch, host).catch(error => Promise.reject(new LaunchError({ kind: 'profile', cause: errorMessage(error) })));
        }
    }

    protected async apply(launch: Launch, host: AgentHost): Promise<void> {
        const { locks } = host;
        const { profile, env, args, agentSettings, scope } = launch;
        const extra = Object.fromEntries(await Promise.all(Object.entries(profile.env ?? {})
            .map(async ([name, value]) => [name, typeof value === 'string' ? value : await this.store.reveal(value)])));
        const inherits = isDefault(profile.id) && profile.connection === 'claude-managed';
        const pinned = !inherits ? 'account' : locks.endpoints ? 'routing' : profile.proxy && profile.proxy.mode !== 'system' && 'network';
        Object.assign(extra, bypassLoopback([extra, ...pinned ? [] : readOwnSettings(launch).map(settings => settings.env ?? {})]));
        if (!inherits) {
            // The agent's shell could read a key from the variable that holds it, whichever profile it belongs to.
            [...Object.keys(env).filter(isConnectionVariable), ...await this.store.secretVariables()].forEach(name => delete env[name]);
        }
        const connection = await this.connection(launch, host, { ...env, ...extra });
        const own = { ...connection, ...extra };
        Object.assign(env, own, scope.env);
        checkEndpoints(locks, launch, connection.ANTHROPIC_BASE_URL);
        agentSettings.env = { ...pinned && pinVariables(env, pinned), ...own };
        if (!Locks.allowsMode(locks, 'bypass')) {
            // A subagent's definition could ask for the CLI's own.
            agentSettings.permissions = { disableBypassPermissionsMode: 'disable' };
        }
        if (profile.connection !== 'claude-managed') {
            agentSettings.apiKeyHelper = '';
            await this.skipOnboarding(env);
        }
        const offered = profile.models?.filter(({ alias }) => alias) ?? [];
        if (offered.length > 0 && Object.keys(own).some(name => name.startsWith('ANTHROPIC_DEFAULT_'))) {
            agentSettings.modelPicker = { options: [...new Set(offered.map(({ id }) => id))].map(model => ({ model, label: model })), replaceBuiltInOptions: true };
        }
        args.unshift(...launchOptions(profile), ...profile.mcpServers ? [`--mcp-config=${scope.writeJson('mcp-profile.json', { mcpServers: profile.mcpServers })}`] : []);
        launch.log.learnSecrets(own);
    }

    protected async connection(launch: Launch, host: AgentHost, network: Record<string, string>): Promise<Record<string, string>> {
        const { profile } = launch;
        const key = profile.apiKey && profile.connection !== 'claude-managed' && profile.connection !== 'chatgpt' ? await this.store.revealKey(profile.apiKey) : undefined;
        const tiers = tierModels(profile.models ?? []);
        switch (profile.connection) {
            case 'claude-managed':
                return {};
            case 'subscription-token':
            case 'api-key':
                return { [profile.connection === 'api-key' ? 'ANTHROPIC_API_KEY' : 'CLAUDE_CODE_OAUTH_TOKEN']: key ?? await this.store.revealKey(requiredKey(profile)) };
            case 'claude-compatible':
                // Without a token of its own, the CLI would send a sign-in that it finds in its folder.
                return { ...tiers, ANTHROPIC_BASE_URL: messagesBase(baseUrlOf(profile)).href.replace(/\/$/, ''), ANTHROPIC_AUTH_TOKEN: key ?? 'none' };
            case 'openai-compatible':
            case 'chatgpt':
                return { ...tiers, ...await this.throughProxy(launch, host, network, key) };
        }
    }

    /** The CLI gets the session's own token. The provider's key stays in the backend. */
    protected async throughProxy(launch: Launch, host: AgentHost, network: Record<string, string>, key: string | undefined): Promise<Record<string, string>> {
        const { profile, gateway, scope, log, view } = launch;
        const subscription = profile.connection === 'chatgpt';
        await (subscription && this.signIn.token(profile));
        const dispatcher = dispatcherFor(network);
        scope.onEnd(() => dispatcher.destroy());
        log.learnSecrets({ token: key ?? '' });
        const url = (await import('../../proxy/serve-proxy.js')).serveProxy(gateway, {
            baseUrl: baseUrlOf(profile), api: profile.api, subscription, models: profile.models ?? [], dispatcher,
            warn: view === 'chat' ? text => host.emit({ type: 'entry', entry: { kind: 'notice', id: randomUUID(), topic: 'warning', text } }) : undefined,
            key: async refused => subscription ? this.signIn.token(profile, refused) : key
        });
        return { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: gateway.headers.Authorization.replace('Bearer ', ''), CLAUDE_CODE_ATTRIBUTION_HEADER: '0' };
    }

    /** In a new folder the CLI would first call Anthropic, whatever its base URL, and ask whether to use the key that it was given. */
    protected async skipOnboarding({ CLAUDE_CONFIG_DIR: folder, ANTHROPIC_API_KEY: key }: Record<string, string>): Promise<void> {
        if (folder) {
            await mkdir(folder, { recursive: true, mode: 0o700 });
            const seed = { hasCompletedOnboarding: true, theme: 'auto', customApiKeyResponses: key && { approved: [key.slice(-20)], rejected: [] } };
            await writeFile(join(folder, '.claude.json'), JSON.stringify(seed), { flag: 'wx', mode: 0o600 }).catch(error => error.code === 'EEXIST' || Promise.reject(error));
        }
    }
}
