import { spawn } from 'node:child_process';
import { EventEmitter, on } from 'node:events';
import { createInterface } from 'node:readline';
import type { Sandbox } from '../harness/sandbox';

/** A program that speaks JSON lines, with nothing of the product in between. */
export class BareProcess {
    private readonly messages = new EventEmitter();
    private readonly child;

    constructor(sandbox: Sandbox, executable: string, args: string[], env: object = {}) {
        this.child = spawn(executable, args, { cwd: sandbox.project, env: { ...sandbox.env, ...env }, stdio: ['pipe', 'pipe', 'ignore'], detached: true });
        createInterface(this.child.stdout).on('line', line => this.messages.emit('message', JSON.parse(line)));
    }

    write(message: object) {
        this.child.stdin.write(`${JSON.stringify(message)}\n`);
    }

    /** Writes a message, and gives the first one after it that `isLast` accepts. */
    async ask(message: object, isLast: (message) => boolean) {
        const replies = on(this.messages, 'message', { signal: AbortSignal.timeout(60_000) });
        this.write(message);
        for await (const [reply] of replies) {
            if (isLast(reply)) {
                return reply;
            }
        }
    }

    /** Sends a prompt, waits for the turn's end, and gives the milliseconds until its first text. */
    async timeTurn(prompt: object, isText: (message) => boolean, isLast: (message) => boolean) {
        const start = performance.now();
        let first: number;
        await this.ask(prompt, message => {
            first ??= isText(message) ? performance.now() - start : undefined;
            return isLast(message);
        });
        return first;
    }

    stop() {
        process.kill(-this.child.pid, 'SIGKILL');
    }
}
