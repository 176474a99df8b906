import { spawn } from 'cross-spawn';
import { once } from 'node:events';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';

/** Runs a short program and gives its output. Rejects with its complaint if it fails or takes too long. */
export async function runToEnd(executable: string, args: string[], options: { cwd: string; env?: NodeJS.ProcessEnv }, timeout: number): Promise<string> {
    const child = spawn(executable, args, { ...options, timeout, killSignal: 'SIGKILL', stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
    const [output, complaint] = [text(child.stdout!), text(child.stderr!)];
    const [code, signal] = await once(child, 'exit');
    if (code !== 0) {
        throw new Error(!signal && (await complaint).trim() || `${basename(executable)} ended with ${signal ?? code}.`);
    }
    return output;
}
