import { ChildProcessWithoutNullStreams } from 'node:child_process';
import { errorMessage } from '../../common/error-message.js';
import { DebugLog } from './debug-log.js';
import { LineSplitter } from './line-splitter.js';
import { ProcessScope } from './process-scope.js';
import { wellFormed } from './well-formed.js';

const MAX_STDERR_LENGTH = 4000;

/** A child of the program can keep its pipes open. What the program itself wrote has arrived by then. */
const DRAIN_MS = 200;

export interface ProcessExit {
    readonly code?: number;
    readonly signal?: number | string;
    /** The last thing that the program printed for people to read. */
    readonly output: string;
}

export interface ProcessOptions {
    readonly cwd: string;
    readonly env: Record<string, string>;
    readonly scope: ProcessScope;
    readonly log?: DebugLog;
}

export interface JsonListener {
    message(message: unknown): void;
    /** A line that is not JSON, or that `message` threw on. The lines after it are read as usual. */
    broken(cause: string): void;
    exited(exit: ProcessExit): void;
}

/** A program that reads and writes one JSON value per line. */
export class JsonProcess {
    protected readonly child: ChildProcessWithoutNullStreams;

    constructor(executable: string, args: string[], protected readonly options: ProcessOptions, listener: JsonListener) {
        const { cwd, env, scope, log } = options;
        const child = this.child = scope.spawnLeader({ executable, args, cwd, env }) as ChildProcessWithoutNullStreams;
        const guarded = (work: (text: string) => unknown) => (text: string): void => {
            try {
                work(text);
            } catch (error) {
                listener.broken(errorMessage(error));
            }
        };
        const lines = new LineSplitter(guarded(line => {
            log?.write('stdout', line);
            return line.trim() && listener.message(JSON.parse(line));
        }));
        let output = '';
        child.stdout.setEncoding('utf8').on('data', guarded(text => lines.push(text)));
        child.stderr.setEncoding('utf8').on('data', text => output = (output + text).slice(-MAX_STDERR_LENGTH));
        // A write fails only when the program has gone, which `close` reports.
        child.stdin.on('error', () => undefined);
        child.on('error', error => output += error.message);
        child.on('exit', () => setTimeout(() => [child.stdout, child.stderr].forEach(pipe => pipe.destroy()), DRAIN_MS));
        child.on('close', (code, signal) => listener.exited({ code: code ?? undefined, signal: signal ?? undefined, output: output.trim() }));
    }

    write(message: object): void {
        this.options.log?.write('stdin', message);
        this.child.stdin.write(`${JSON.stringify(message, wellFormed)}\n`);
    }
}
