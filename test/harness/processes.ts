import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

function table() {
    return execFileSync('ps', ['-axww', '-o', 'pid=,ppid=,stat=,command='], { encoding: 'utf8' }).trim().split('\n')
        .map(line => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/.exec(line))
        .filter(match => match && !match[3].startsWith('Z'))
        .map(([, pid, parent, , command]) => ({ pid: Number(pid), parent: Number(parent), command }));
}

export function descendants(pid: number, all = table()) {
    return all.filter(({ parent }) => parent === pid).flatMap(child => [child, ...descendants(child.pid, all)]);
}

export function stillAlive(pids: number[]) {
    return table().filter(({ pid }) => pids.includes(pid));
}

/** The CLI processes that a backend started, with the files that it gave them. */
export function agentsOf(backendPid: number) {
    return descendants(backendPid).filter(({ parent, command }) => parent === backendPid && command.includes(' --settings ')).map(({ pid, command }) => {
        const file = flag => JSON.parse(readFileSync(new RegExp(`${flag} (\\S+)`).exec(command)[1], 'utf8'));
        return { pid, command, settings: file('--settings'), mcp: file('--mcp-config') };
    });
}

/** The TCP ports that these processes listen on. Only Linux tells. */
export function listeningPorts(pids: number[]) {
    const attempt = <T>(read: () => T[]) => {
        try {
            return read();
        } catch {
            return [];
        }
    };
    const sockets = pids.flatMap(pid => attempt(() => readdirSync(`/proc/${pid}/fd`)).flatMap(fd => attempt(() => [readlinkSync(`/proc/${pid}/fd/${fd}`)])));
    return ['tcp', 'tcp6'].flatMap(table => attempt(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n'))).map(line => line.trim().split(/\s+/))
        .filter(fields => fields[3] === '0A' && sockets.includes(`socket:[${fields[9]}]`)).map(fields => parseInt(fields[1].split(':')[1], 16));
}
