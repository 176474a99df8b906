import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { REPOSITORY } from '../harness/sandbox';

const env = {
    ...process.env,
    // `npm run` puts the checkout's tools on PATH, where they would stand in for one that the package forgot to declare.
    PATH: process.env.PATH.split(delimiter).filter(folder => !folder.startsWith(REPOSITORY)).join(delimiter),
    // Its install script would first try a download. Set to `true`, this would make node-pty drop the binaries that Theia bundles.
    npm_config_build_from_source: 'drivelist'
};

/** Runs a build tool, never an agent, and gives its standard output. */
export function run(cwd: string, command: string, ...args: string[]) {
    return new Promise<string>((resolve, reject) => execFile(command, args, { cwd, env, maxBuffer: 2 ** 28 },
        (error, stdout) => error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout)));
}
