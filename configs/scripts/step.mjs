import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cache = join(root, '.cache');

/** Runs a program in the repository and throws if it fails. */
export function run(command, args, options = {}) {
    // On Windows npm and npx are .cmd files, which only a shell can start.
    const shell = process.platform === 'win32' && /^np[mx]$/.test(command);
    const result = spawnSync(command, shell ? args.map(arg => `"${arg}"`) : args, { cwd: root, stdio: 'inherit', shell, ...options });
    if (result.status !== 0) {
        throw new Error(`"${command} ${args.join(' ')}" failed: ${result.error?.message ?? `exit code ${result.status}`}`);
    }
}

function fingerprint(inputs) {
    const hash = createHash('sha256');
    for (const input of inputs) {
        const path = join(root, input);
        for (const name of statSync(path).isDirectory() ? readdirSync(path, { recursive: true }).sort() : ['']) {
            if (!name.includes('.spec.') && statSync(join(path, name)).isFile()) {
                hash.update(name).update(readFileSync(join(path, name)));
            }
        }
    }
    return hash.digest('hex');
}

/** Does `work` unless `output` exists and was made from the same `inputs`. Paths are relative to the repository. */
export function step(name, { inputs, output }, work) {
    const stamp = join(cache, `${name}.stamp`);
    const wanted = fingerprint(inputs);
    if (existsSync(join(root, output)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) {
        return;
    }
    console.log(`\n== ${name}`);
    mkdirSync(cache, { recursive: true });
    rmSync(stamp, { force: true });
    work();
    writeFileSync(stamp, wanted);
}
