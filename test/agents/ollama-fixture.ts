import { join } from 'node:path';
import { OllamaModel } from '../model/ollama-model';
import { OllamaServer } from '../model/ollama-server';
import { tool } from '../model/reply';
import { type AgentFixture, CONDA_PROGRAMS, missingFile } from './fixture';

const EXECUTABLE = join(CONDA_PROGRAMS, 'ollama');

export const ollama: AgentFixture & { /** That of the last `setUp`. */ server?: OllamaServer } = {
    id: 'ollama',
    missing: missingFile(EXECUTABLE, '.ci/run installs it from conda-forge'),
    editable: true,
    async setUp(sandbox) {
        const model = await OllamaModel.start();
        const server = ollama.server = await new OllamaServer(EXECUTABLE, sandbox, model.url).start();
        await server.addModel('scripted', ['completion', 'tools', 'thinking', 'vision']);
        return {
            model: { turns: model.turns, script: (...steps) => model.script(...steps), stop: () => server.stop().then(() => model.stop()) },
            settings: { 'claude.agents.ollama.enabled': true, 'claude.agents.ollama.baseUrl': server.address }
        };
    },
    async bare(_, settings) {
        const messages = [];
        return {
            async turn(content) {
                messages.push({ role: 'user', content });
                const start = performance.now();
                const { body } = await fetch(`http://${settings['claude.agents.ollama.baseUrl']}/api/chat`,
                    { method: 'POST', body: JSON.stringify({ model: 'scripted', messages }) });
                let first: number;
                for await (const text of body.pipeThrough(new TextDecoderStream())) {
                    first ??= /"content":"[^"]/.test(text) ? performance.now() - start : undefined;
                }
                return first;
            },
            stop: () => undefined
        };
    },
    async crash() {
        await ollama.server.stop();
        return async () => void await ollama.server.start();
    },
    create: (path, content) => tool('WriteFile', { path, content }),
    edit: (path, old_string, new_string) => [tool('ApplyEdit', { path, edits: [{ old_string, new_string }] })],
    shell: command => tool('Bash', { command }),
    ideTool: (name, input) => [tool(name, input)],
    error: error => ({ status: 400, error })
};
