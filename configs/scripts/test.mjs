// Runs every check in two lanes, since no one of them keeps two cores busy. The second lane's output follows the first's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { root } from './step.mjs';

/** Runs the scripts in turn, all of them, and gives those that failed. */
async function lane(scripts, write) {
    const failed = [];
    for (const script of scripts) {
        const child = spawn(process.execPath, [process.env.npm_execpath, 'run', script], { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
        [child.stdout, child.stderr].forEach(stream => stream.on('data', write));
        const [code] = await once(child, 'close');
        if (code !== 0) {
            failed.push(script);
        }
    }
    return failed;
}

const held = [];
const failed = (await Promise.all([
    lane(['test:browser'], chunk => process.stdout.write(chunk)),
    lane(['check', 'test:unit', 'test:agents', 'test:package'], chunk => held.push(chunk))
])).flat();
held.forEach(chunk => process.stdout.write(chunk));
console.log(failed.length > 0 ? `\nFailed: ${failed.join(', ')}` : '\nEverything passed.');
process.exitCode = failed.length > 0 ? 1 : 0;
