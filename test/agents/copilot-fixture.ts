import { join } from 'node:path';
import { OpenAiProvider } from '../model/openai-provider';
import { tool } from '../model/reply';
import { bareAcp, modelError, PLATFORM } from './acp-fixture';
import { AGENT_MODULES, type AgentFixture, missingFile } from './fixture';

const COPILOT = join(AGENT_MODULES, `@github/copilot-${PLATFORM}/copilot`);

export const copilot: AgentFixture = {
    id: 'copilot',
    missing: missingFile(COPILOT),
    async setUp(sandbox) {
        const model = await OpenAiProvider.start({ lenient: true, aside: ({ tools }) => tools ? undefined : 'A title' });
        Object.assign(sandbox.env, { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: model.url, COPILOT_PROVIDER_API_KEY: 'made-up', COPILOT_MODEL: 'scripted' });
        return { model, settings: { 'claude.agents.copilot.executablePath': COPILOT } };
    },
    bare: sandbox => bareAcp(sandbox, COPILOT, ['--acp', '--no-auto-update']),
    create: (path, file_text) => tool('create', { path, file_text }),
    edit: (path, old_str, new_str) => [tool('edit', { path, old_str, new_str })],
    shell: command => tool('bash', { command, description: 'Runs it' }),
    ideTool: (name, input) => [tool(`theia-${name}`, input)],
    error: modelError
};
