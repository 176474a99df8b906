import { execFile } from 'child_process';
import { readFile } from 'fs/promises';
import { promisify } from 'util';

/** Empty where there is no `ps`, as on Windows. */
function ps(...args: string[]): Promise<string> {
    return promisify(execFile)('ps', args).then(({ stdout }) => stdout, () => '');
}

/** A process and its ancestors, nearest first. */
export async function lineage(pid: number): Promise<number[]> {
    const rows = (await ps('-A', '-o', 'pid=', '-o', 'ppid=')).trim().split('\n');
    const parents = new Map(rows.map(row => row.trim().split(/\s+/).map(Number) as [number, number]));
    const found = new Set<number>();
    for (let next: number | undefined = pid; next && !found.has(next); next = parents.get(next)) {
        found.add(next);
    }
    return [...found];
}

/** Whether a process was started with any of these `NAME=value` entries. False if that cannot be found out. */
export async function hasVariable(pid: number, entries: readonly string[]): Promise<boolean> {
    const environment = process.platform === 'linux' ? await readFile(`/proc/${pid}/environ`, 'utf8').catch(() => '') : await ps('-Eww', '-p', `${pid}`);
    return entries.some(entry => environment.includes(entry));
}
