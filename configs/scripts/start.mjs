import { spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from './step.mjs';
import { userEnvironment } from './user-environment.mjs';

function readArguments() {
    const { values: { port }, positionals } = parseArgs({ options: { port: { type: 'string', default: '3000' } }, allowPositionals: true });
    if (!/^\d+$/.test(port) || Number(port) > 65535) {
        throw new Error(`--port takes a number up to 65535, not "${port}".`);
    }
    if (positionals.length > 1) {
        throw new Error('Give one folder. Put quotes around a name that has spaces.');
    }
    // npm runs scripts in the repository; INIT_CWD is where the user typed the command.
    const folders = positionals.map(folder => resolve(process.env.INIT_CWD ?? '.', folder));
    folders.forEach(folder => statSync(folder));
    return [...folders, `--port=${port}`];
}

let args;
try {
    args = readArguments();
} catch (error) {
    console.error(`${error.message}\nUsage: npm start -- [folder] [--port N]`);
    process.exit(2);
}

await import('./prepare.mjs');

const env = userEnvironment();
const main = join(root, 'browser-app/lib/backend/main.js');
const backend = spawn(process.execPath, [main, ...args, '--hostname=localhost', `--plugins=local-dir:${join(root, 'plugins')}`], { stdio: 'inherit', env });
for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => backend.kill(signal));
}
backend.on('exit', code => process.exit(code ?? 0));
