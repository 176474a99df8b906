import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Sandbox } from '../harness/sandbox';
import { OpenAiProvider } from '../model/openai-provider';
import { type Block, tool } from '../model/reply';
import { BareProcess } from './bare-process';
import { AGENT_MODULES, type AgentFixture, type AgentModel, missingFile } from './fixture';

const CODEX = join(AGENT_MODULES, '@openai/codex/bin/codex.js');

const LIMITS = { 'x-codex-primary-used-percent': '37', 'x-codex-primary-window-minutes': '300', 'x-codex-primary-reset-at': '1900000000' };

export const patch = (...lines: string[]): Block => ({ tool: 'apply_patch', input: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n') });

export const mcpTool = (server: string, name: string, input: object = {}): Block => ({ namespace: `mcp__${server}`, tool: name, input });

/** Writes the user's config.toml, with `more` between its plain keys and its tables. */
export function configureCodex({ sandbox, model }: { sandbox: Sandbox; model: AgentModel }, more = '') {
    const provider = `[model_providers.scripted]\nname = "Scripted"\nbase_url = "${(model as OpenAiProvider).url}"\n`
        + 'env_key = "SCRIPTED_KEY"\nrequest_max_retries = 0\nstream_max_retries = 0\n'
        // While a command runs, Codex's sandbox puts an empty .git in each writable folder. In /tmp, other tests would take it for their repository.
        + '[sandbox_workspace_write]\nexclude_slash_tmp = true\n';
    sandbox.write({ '.codex/config.toml': `model = "gpt-5.5"\nmodel_provider = "scripted"\n${more}\n${provider}` }, sandbox.home);
}

async function startBare(sandbox: Sandbox) {
    const cli = new BareProcess(sandbox, CODEX, ['app-server']);
    const request = (method: string, params: object) => cli.ask({ id: method, method, params }, reply => reply.id === method).then(({ result }) => result);
    await request('initialize', { clientInfo: { name: 'bare', version: '1' } });
    cli.write({ method: 'initialized' });
    return { cli, request };
}

/** The lines of config.toml by which the user trusts every hook that is configured now. */
export async function hookTrust(sandbox: Sandbox) {
    const { cli, request } = await startBare(sandbox);
    const { data } = await request('hooks/list', { cwds: [sandbox.project] }).finally(() => cli.stop());
    return data[0].hooks.map(({ key, currentHash }) => `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`).join('');
}

export const codex: AgentFixture = {
    id: 'codex',
    missing: missingFile(CODEX),
    async setUp(sandbox) {
        const model = await OpenAiProvider.start({ lenient: true, headers: LIMITS });
        sandbox.env.SCRIPTED_KEY = 'scripted-key';
        configureCodex({ sandbox, model });
        return { model, settings: { 'claude.agents.codex.executablePath': CODEX } };
    },
    async bare(sandbox) {
        const { cli, request } = await startBare(sandbox);
        const threadId = (await request('thread/start', {})).thread.id;
        return {
            turn: text => cli.timeTurn({ id: randomUUID(), method: 'turn/start', params: { threadId, input: [{ type: 'text', text }] } },
                ({ method }) => method === 'item/agentMessage/delta', ({ method }) => method === 'turn/completed'),
            stop: () => cli.stop()
        };
    },
    create: (path, content) => patch(`*** Add File: ${path}`, ...content.replace(/\n$/, '').split('\n').map(line => `+${line}`)),
    edit: (path, from, to) => [patch(`*** Update File: ${path}`, '@@', `-${from}`, `+${to}`)],
    shell: cmd => tool('exec_command', { cmd }),
    ideTool: (name, input) => [mcpTool('theia', name, input)],
    error: message => ({ status: 400, body: { error: { message, type: 'invalid_request_error' } } })
};
