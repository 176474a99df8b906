import { once } from 'node:events';
import * as z from 'zod';
import { jsonSchemaOf } from '../../gateway/tool-schema.js';
import { withAnySignal } from '../../process/bounded-wait.js';
import { plainOutput } from '../../process/plain-output.js';
import { ProcessScope } from '../../process/process-scope.js';
import { Launch } from '../../session/agent-backend.js';
import { DriverContext } from '../driven/agent-driver.js';
import { findBash } from './find-bash.js';
import { ToolDefinition, ToolResult } from './ollama-protocol.js';

const DEFAULT_SECONDS = 120;
const MAX_SECONDS = 1800;
/** Characters kept from each end of the output. */
const KEPT_LENGTH = 15_000;

const shellInput = z.object({
    command: z.string().min(1),
    timeout: z.number().positive().optional().describe(`Seconds, by default ${DEFAULT_SECONDS} and at most ${MAX_SECONDS}`)
});
const shell = { name: 'Bash', description: 'Run a Bash command in the working folder. It gets no input, and whatever it starts ends with it.' };

export const SHELL_TOOL: ToolDefinition = { ...shell, parameters: jsonSchemaOf({ ...shell, input: shellInput.shape }) };

/** The command has a scope of its own, so that its children can be ended, wherever they went, while the session goes on. */
async function runCommand(
    command: string, seconds: number, { cwd, env, scope: { launcher } }: Launch, stopped: AbortSignal, progress: (output: string) => void
): Promise<ToolResult> {
    // The guard reads a command as Bash does, so the user's own shell will not do.
    const executable = await findBash(env);
    stopped.throwIfAborted();
    const scope = new ProcessScope(launcher);
    const limit = AbortSignal.timeout(Math.ceil(seconds * 1000));
    let [head, tail, length] = ['', '', 0];
    let ending: string | false;
    try {
        const child = scope.spawnLeader({ executable, args: ['-c', command], cwd, env: { ...env, ...scope.env } }, { stdio: ['ignore', 'pipe', 'pipe'] });
        for (const pipe of [child.stdout!, child.stderr!]) {
            scope.onEnd(() => pipe.destroy());
            pipe.setEncoding('utf8').on('data', (text: string) => {
                const room = KEPT_LENGTH - head.length;
                [head, tail, length] = [head + text.slice(0, room), (tail + text.slice(room)).slice(-KEPT_LENGTH), length + text.length];
                progress(head + tail);
            });
        }
        ending = await withAnySignal([stopped, limit], signal => once(child, 'exit', { signal })).then(
            ([code, signal]) => code !== 0 && `[Ended with ${signal ?? `exit code ${code}`}]`,
            error => stopped.aborted ? '[Stopped by the user]' : limit.aborted ? `[Ended at the time limit of ${seconds} seconds]` : Promise.reject(error));
    } finally {
        await scope.end();
    }
    const cut = length - head.length - tail.length;
    const output = `${head}${cut > 0 ? `\n[${cut} characters left out]\n` : ''}${tail}`;
    return { failed: !!ending, output: [plainOutput(output).trimEnd(), ending].filter(Boolean).join('\n') || '[No output]' };
}

/** Shows a call of the shell, has it decided and runs it. Rejects if the input is not a command. */
export async function callShell(id: string, input: Record<string, unknown>, { calls, launch }: DriverContext, signal: AbortSignal): Promise<ToolResult> {
    const { data, error } = shellInput.safeParse(input);
    calls.show(id, { name: SHELL_TOOL.name, does: 'command', command: data?.command, input: error && JSON.stringify(input, undefined, 2) });
    if (error) {
        throw new Error(`Invalid arguments:\n${z.prettifyError(error)}`);
    }
    const { command, timeout = DEFAULT_SECONDS } = data;
    const decision = await calls.decide(id, { tool: SHELL_TOOL.name, caller: 'agent', effect: { kind: 'command', command }, input });
    return decision.kind === 'deny' ? { failed: true, output: decision.message }
        : runCommand(command, Math.min(timeout, MAX_SECONDS), launch, signal, output => calls.progress(id, output));
}
