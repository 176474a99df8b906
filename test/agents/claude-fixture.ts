import { CLAUDE } from '../harness/sandbox';
import { ideTool, tool } from '../model/reply';
import { ScriptedModel } from '../model/scripted-model';
import { BareProcess } from './bare-process';
import type { AgentFixture } from './fixture';

export const claude: AgentFixture = {
    id: 'claude',
    editable: true,
    async setUp(sandbox) {
        const model = await ScriptedModel.start();
        sandbox.env.ANTHROPIC_BASE_URL = model.url;
        return { model, settings: { 'claude.executablePath': CLAUDE } };
    },
    async bare(sandbox) {
        const cli = new BareProcess(sandbox, CLAUDE, ['--output-format', 'stream-json', '--input-format', 'stream-json', '--verbose', '--include-partial-messages']);
        return {
            turn: content => cli.timeTurn({ type: 'user', message: { role: 'user', content } }, ({ event }) => !!event?.delta?.text, ({ type }) => type === 'result'),
            stop: () => cli.stop()
        };
    },
    create: (file_path, content) => tool('Write', { file_path, content }),
    edit: (file_path, old_string, new_string) => [tool('Read', { file_path }), tool('Edit', { file_path, old_string, new_string })],
    shell: command => tool('Bash', { command }),
    ideTool: (name, input) => [ideTool(name, input)],
    error: error => ({ status: 400, error })
};
