import { join } from 'node:path';
import { OpenAiProvider } from '../model/openai-provider';
import { tool } from '../model/reply';
import { bareAcp, modelError, PLATFORM } from './acp-fixture';
import { AGENT_MODULES, type AgentFixture, missingFile } from './fixture';

export const OPENCODE = join(AGENT_MODULES, `opencode-${PLATFORM}/bin/opencode`);

export const opencode: AgentFixture = {
    id: 'opencode',
    missing: missingFile(OPENCODE),
    async setUp(sandbox) {
        const model = await OpenAiProvider.start({ lenient: true, aside: ({ tools }) => tools ? undefined : 'A title' });
        const limit = { context: 100_000, output: 4000 };
        const models = {
            scripted: { name: 'Scripted', limit, reasoning: true, modalities: { input: ['text', 'image'], output: ['text'] } },
            plain: { name: 'Plain', limit },
            'gpt-5': { name: 'Patcher', limit }
        };
        const provider = { mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: model.url, apiKey: 'made-up' }, models } };
        sandbox.env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ model: 'mock/scripted', enabled_providers: ['mock'], provider });
        ['MODELS_FETCH', 'AUTOUPDATE', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS'].forEach(name => sandbox.env[`OPENCODE_DISABLE_${name}`] = '1');
        return { model, settings: { 'claude.agents.opencode.executablePath': OPENCODE } };
    },
    bare: sandbox => bareAcp(sandbox, OPENCODE, ['acp'], { OPENCODE_SERVER_PASSWORD: 'made-up' }),
    create: (filePath, content) => tool('write', { filePath, content }),
    edit: (filePath, oldString, newString) => [tool('edit', { filePath, oldString, newString })],
    shell: command => tool('bash', { command, description: 'Runs it' }),
    ideTool: (name, input) => [tool(`theia_${name}`, input)],
    error: modelError
};
