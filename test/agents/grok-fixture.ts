import { join } from 'node:path';
import { OpenAiProvider } from '../model/openai-provider';
import { tool } from '../model/reply';
import { bareAcp, modelError } from './acp-fixture';
import { AGENT_MODULES, type AgentFixture, missingFile } from './fixture';

const GROK = join(AGENT_MODULES, '@xai-official/grok/bin/grok');

export const grok: AgentFixture = {
    id: 'grok',
    editable: true,
    missing: missingFile(GROK),
    async setUp(sandbox) {
        const model = await OpenAiProvider.start({ lenient: true, aside: ({ tools }) => tools?.length > 1 ? undefined : 'A title' });
        const entry = (id: string, effort: boolean) =>
            `[model.${id}]\nmodel = "${id}"\nbase_url = "${model.url}"\napi_key = "made-up"\ncontext_window = 100000\nsupports_reasoning_effort = ${effort}\n`;
        sandbox.write({ '.grok/config.toml': `[models]\ndefault = "scripted"\n${entry('scripted', true)}${entry('plain', false)}` }, sandbox.home);
        Object.assign(sandbox.env, { GROK_TURN_SUMMARY: '0', GROK_DISABLE_AUTOUPDATER: '1', GROK_TELEMETRY_ENABLED: '0' });
        return { model, settings: { 'claude.agents.grok.executablePath': GROK } };
    },
    bare: sandbox => bareAcp(sandbox, GROK, ['agent', '--no-leader', 'stdio']),
    create: (file_path, content) => tool('write', { file_path, content }),
    edit: (file_path, old_string, new_string) => [tool('search_replace', { file_path, old_string, new_string })],
    shell: command => tool('run_terminal_command', { command, description: 'Runs it' }),
    ideTool: (name, tool_input = {}) => [tool('use_tool', { tool_name: `theia__${name}`, tool_input })],
    error: modelError
};
