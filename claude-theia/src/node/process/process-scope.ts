import crossSpawn from 'cross-spawn';
import { ChildProcess, ChildProcessByStdio, spawn, SpawnOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { CommandLine, ProcessLauncher } from './process-launcher';

const MARKER = 'CLAUDE_THEIA_SCOPE';

/**
 * Reads the agent's process id, waits for its input to end, and then ends the agent's process group and everything that inherited
 * the marker: agents start their commands in new sessions, which no signal to a group reaches. Stragglers get two seconds.
 */
const POSIX_WATCHDOG = `
trap '' HUP INT TERM
read -r leader
while read -r _; do :; done
PATH=/usr/bin:/bin:$PATH
marked() {
    if [ -d /proc/self ]; then grep -lsz "^${MARKER}=$SCOPE" /proc/[0-9]*/environ | cut -d/ -f3
    else ps -axEww -o pid=,command= | awk 'index($0, "${MARKER}=" ENVIRON["SCOPE"]) { print $1 }'; fi
}
signal() { found=1; for id in \${leader:+-$leader} $(marked); do kill -s "$1" -- "$id" 2>/dev/null && found=0; done; return $found; }
tries=0
signal TERM
while [ $tries -lt 20 ] && signal 0; do sleep 0.1; tries=$((tries + 1)); done
signal KILL
rm -rf -- "$FOLDER"`;

const WINDOWS_WATCHDOG = `
$leader = [Console]::In.ReadLine(); [void][Console]::In.ReadToEnd()
if ($leader) { taskkill /PID $leader /T /F }
Remove-Item -LiteralPath $env:FOLDER -Recurse -Force`;

/**
 * Owns one agent's processes and private files. A small watchdog process removes both when its pipe from the backend closes,
 * so an orderly end and a killed backend take the same path.
 */
export class ProcessScope {
    /** Readable by the owner only. */
    readonly folder = mkdtempSync(join(tmpdir(), 'claude-theia-'));
    /** Must be part of the agent's environment. */
    readonly env = { [MARKER]: randomUUID() };
    protected readonly watchdog: ChildProcessByStdio<Writable, null, null>;
    protected readonly ended: Promise<unknown>;

    constructor(readonly launcher = new ProcessLauncher()) {
        const windows = process.platform === 'win32';
        this.watchdog = spawn(windows ? 'powershell.exe' : '/bin/sh', windows ? ['-NoProfile', '-Command', WINDOWS_WATCHDOG] : ['-c', POSIX_WATCHDOG], {
            env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, SCOPE: this.env[MARKER], FOLDER: this.folder },
            cwd: tmpdir(),
            stdio: ['pipe', 'ignore', 'ignore'],
            detached: true,
            windowsHide: true
        });
        this.watchdog.stdin.on('error', error => console.error('The watchdog of a Claude session is gone.', error));
        this.ended = once(this.watchdog, 'exit').catch(error => console.error('The watchdog of a Claude session did not start.', error));
    }

    /** Starts a program as the launcher wants it. It is ended with the scope if its environment has the scope's. */
    spawn(command: CommandLine, options: SpawnOptions = {}): ChildProcess {
        const { executable, args, cwd, env } = this.launcher.prepare(command);
        return crossSpawn(executable, args, { ...options, cwd, env, windowsHide: true });
    }

    /** Starts the scope's main program, in a process group of its own. */
    spawnLeader(command: CommandLine, options: SpawnOptions = {}): ChildProcess {
        const child = this.spawn(command, { ...options, detached: process.platform !== 'win32' });
        if (child.pid) {
            this.adopt(child.pid);
        }
        return child;
    }

    /** Names the agent's process, which must lead its own process group. */
    adopt(pid: number): void {
        this.watchdog.stdin.write(`${pid}\n`);
    }

    /** Keeps secrets off the command line. Returns the file's path. */
    writeJson(name: string, content: object): string {
        const path = join(this.folder, name);
        writeFileSync(path, JSON.stringify(content), { mode: 0o600 });
        return path;
    }

    /** Has something of the backend's own end with the run. */
    onEnd(release: () => unknown): void {
        this.ended.then(release);
    }

    async end(): Promise<void> {
        this.watchdog.stdin.end();
        await this.ended;
    }
}
