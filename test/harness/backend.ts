import { expect } from '@playwright/test';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { descendants, stillAlive } from './processes';
import { CLAUDE, REPOSITORY, type Sandbox } from './sandbox';

export interface BackendOptions {
    /** The user's settings, on top of those that every test has. */
    settings?: object;
    env?: Record<string, string>;
    /** Loads the language plugins, or those in this folder, which costs a few seconds. */
    plugins?: boolean | string;
    app?: string;
    workspace?: string;
    port?: number;
    /** Runs the backend as this user, who is given the sandbox. Only root can. */
    uid?: number;
}

/** The IDE's backend, running in a sandbox. */
export class Backend {
    log = '';
    url: string;

    private constructor(readonly process: ChildProcess) { }

    static async start(sandbox: Sandbox, options: BackendOptions = {}) {
        const { app = join(REPOSITORY, 'browser-app'), workspace = sandbox.project, port = 0, uid } = options;
        sandbox.write({
            '.theia/settings.json': {
                'claude.executablePath': CLAUDE,
                'security.workspace.trust.trustedFolders': [pathToFileURL(sandbox.project).href],
                'json.schemaDownload.enable': false,
                'typescript.disableAutomaticTypeAcquisition': true,
                'application.confirmExit': 'never',
                ...options.settings
            }
        }, sandbox.home);
        if (uid !== undefined) {
            sandbox.giveTo(uid);
        }
        const plugins = options.plugins ? [`--plugins=local-dir:${options.plugins === true ? join(REPOSITORY, 'plugins') : options.plugins}`] : [];
        const backend = new Backend(spawn(process.execPath, [join(app, 'lib/backend/main.js'), workspace, '--hostname=127.0.0.1', `--port=${port}`, ...plugins], {
            cwd: sandbox.base,
            env: { ...sandbox.env, ...options.env },
            detached: true,
            uid,
            gid: uid
        }));
        await backend.listening();
        return backend;
    }

    /** Asks the backend alone to stop, as a host does. Gives its exit code, or the signal that ended it. */
    async terminate() {
        this.process.kill('SIGTERM');
        const [code, signal] = await once(this.process, 'exit');
        return code ?? signal;
    }

    /** Ends the backend and Theia's helper processes, which share its process group, and waits for its agents to follow. */
    async stop() {
        const pids = [this.process.pid, ...descendants(this.process.pid).map(({ pid }) => pid)];
        try {
            process.kill(-this.process.pid, 'SIGKILL');
        } catch {
            // The test has ended it already.
        }
        await expect.poll(() => stillAlive(pids), { timeout: 20_000 }).toEqual([]);
    }

    private listening() {
        return new Promise<void>((resolve, reject) => {
            const read = data => {
                this.log += data;
                this.url ??= /listening on (http:\/\/[\d.:]+\d)/.exec(this.log)?.[1];
                if (this.url) {
                    resolve();
                }
            };
            this.process.stdout.on('data', read);
            this.process.stderr.on('data', read);
            this.process.on('exit', () => reject(new Error(`The backend exited:\n${this.log}`)));
        });
    }
}
