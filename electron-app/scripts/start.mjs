import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../../configs/scripts/step.mjs';
import { userEnvironment } from '../../configs/scripts/user-environment.mjs';
import './build.mjs';

// Loading the package downloads Electron the first time, and gives its path.
const { default: electron } = await import('electron');

// Left by an Electron IDE in whose terminal this runs, it would make ours start as Node.
const { ELECTRON_RUN_AS_NODE, ...env } = userEnvironment();

// npm runs scripts in the package; INIT_CWD is where the user typed the command.
const app = spawn(electron, [join(root, 'electron-app'), ...process.argv.slice(2)], { cwd: process.env.INIT_CWD, env, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => app.kill(signal));
}
app.on('exit', code => process.exit(code ?? 1));
