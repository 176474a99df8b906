import { existsSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { Launch } from '../../session/agent-backend';

const NAMES = ['.git', '.agents', '.codex', '.aws'];

/**
 * On Linux, Codex 0.177's sandbox makes empty folders to mount over in each writable place, and leaves them if its command is killed.
 * An empty .git makes other tools take its folder for a repository. Gives a function that removes those that were not there at first.
 */
export function litterSweeper({ cwd, env }: Pick<Launch, 'cwd' | 'env'>): () => void {
    const places = process.platform === 'linux' ? [cwd, '/tmp', ...env.TMPDIR ? [env.TMPDIR] : []] : [];
    const absent = places.flatMap(place => NAMES.map(name => join(place, name))).filter(path => !existsSync(path));
    return () => absent.forEach(path => {
        try {
            rmdirSync(path);
        } catch {
            // It is not there, or someone has put it to use.
        }
    });
}
