import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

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
