import { FileUri } from '@theia/core/lib/common/file-uri';
import { Deferred } from '@theia/core/lib/common/promise-util';
import { inject, injectable, LazyServiceIdentifier } from '@theia/core/shared/inversify';
import { ProcessManager, TerminalProcess } from '@theia/process/lib/node';
import type { ProblemMatchData, TaskClient, TaskServer } from '@theia/task/lib/common';
import { randomUUID } from 'node:crypto';
import { messageText, Problem } from '../../common/problem.js';
import { plainOutput } from '../process/plain-output.js';
import { taskProtocol } from './task-protocol.cjs';

/** The end of the output is where a build says what went wrong. */
const MAX_OUTPUT_LENGTH = 12_000;
const MAX_PROBLEMS = 100;

export interface TaskResult {
    /** Absent if the task is still running. */
    readonly exitCode?: number | string;
    readonly output: string;
    readonly problems: readonly Problem[];
    readonly omittedProblems?: number;
}

/** Follows, on the backend, a task that a window starts. A window's terminal may not have all of the output yet when the task ends. */
@injectable()
export class TaskRunner {
    @inject(ProcessManager) protected readonly processes!: ProcessManager;
    @inject(new LazyServiceIdentifier(() => taskProtocol!.TaskServer)) protected readonly server!: TaskServer;

    /** After `timeoutMs` the task is left running. If `signal` aborts, it is ended. */
    async run(start: (mark: string) => Promise<void>, timeoutMs: number, signal: AbortSignal): Promise<TaskResult> {
        const [mark, ended, problems] = [randomUUID(), new Deferred<number | string | undefined>(), [] as Problem[]];
        let id: number | undefined;
        let stream: ReturnType<TerminalProcess['createOutputStream']> | undefined;
        let [output, cut] = ['', false];
        const ignore = (): void => undefined;
        const isMatch = taskProtocol!.ProblemMatchData.is;
        const client: TaskClient = {
            onTaskCreated: ({ taskId, terminalId, config }) => {
                const process = config.claudeMark === mark && this.processes.get(terminalId ?? -1);
                id = config.claudeMark === mark ? taskId : id;
                stream = process instanceof TerminalProcess ? process.createOutputStream().on('data', data => {
                    cut ||= output.length > 2 * MAX_OUTPUT_LENGTH;
                    output = output.slice(-2 * MAX_OUTPUT_LENGTH) + data;
                }) : stream;
            },
            onDidProcessTaskOutput: ({ config, problems: found = [] }) => config.claudeMark === mark && problems.push(...found.filter(isMatch).map(toProblem)),
            onTaskExit: ({ config, code, signal: killed }) => config?.claudeMark === mark && setImmediate(() => ended.resolve(code ?? killed ?? 'unknown')),
            onBackgroundTaskEnded: ({ taskId }) => taskId === id && ended.resolve(undefined),
            onDidStartTaskProcess: ignore,
            onDidEndTaskProcess: ignore
        };
        const timer = setTimeout(() => ended.resolve(undefined), timeoutMs);
        const stop = (): unknown => id !== undefined && this.server.kill(id).catch(ignore);
        this.server.setClient?.(client);
        try {
            await start(mark);
            signal.addEventListener('abort', stop);
            await (signal.aborted && stop());
            const exitCode = await ended.promise;
            const text = plainOutput(output).trim();
            const shown = cut || text.length > MAX_OUTPUT_LENGTH ? `[The start is cut.]\n${text.slice(-MAX_OUTPUT_LENGTH)}` : text;
            return { exitCode, output: shown, problems: problems.slice(0, MAX_PROBLEMS), omittedProblems: problems.slice(MAX_PROBLEMS).length || undefined };
        } finally {
            clearTimeout(timer);
            signal.removeEventListener('abort', stop);
            stream?.dispose();
            this.server.disconnectClient(client);
        }
    }
}

function toProblem({ resource, marker: { range: { start }, severity, message, code } }: ProblemMatchData): Problem {
    const path = resource ? FileUri.fsPath(resource.toString()) : '';
    return { path, line: start.line + 1, column: start.character + 1, severity: severity === 1 ? 'error' : 'warning', message: messageText(message), code };
}
