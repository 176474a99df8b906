import { AgentHost } from '../session/agent-backend.js';
import { readObjection } from './read-objection.js';

/** About 8,000 tokens, which leaves a list whole within the server's limit on a result. */
const MAX_LIST_LENGTH = 32_000;
const MAX_ITEMS = 200;
const MAX_LINE_LENGTH = 200;
/** Few enough for the guard's budget for one call. */
const SCREEN_BATCH = 50;

/** Drops what is in files that the session could not read without asking. `approved` has passed the pipeline already. */
export async function readable<T extends { readonly path: string }>(items: T[], host: Pick<AgentHost, 'screen'>, approved?: string): Promise<T[]> {
    const passes = async (paths: string[]): Promise<boolean> => await readObjection(host, paths) === undefined;
    const files = [...new Set(items.map(({ path }) => path))].filter(path => path !== approved);
    const barred = new Set<string>();
    for (let start = 0; start < files.length; start += SCREEN_BATCH) {
        const batch = files.slice(start, start + SCREEN_BATCH);
        if (!await passes(batch)) {
            await Promise.all(batch.map(async path => await passes([path]) || barred.add(path)));
        }
    }
    return items.filter(({ path }) => !barred.has(path));
}

/** The items that fit a result, and how many of `total` do not. */
export function capped<T>(items: T[], total = items.length): [T[], number | undefined] {
    let length = 0;
    const kept = items.slice(0, MAX_ITEMS).filter(item => (length += JSON.stringify(item).length) <= MAX_LIST_LENGTH);
    return [kept, total - kept.length || undefined];
}

/** The part of a line around a column. */
export function excerpt(line: string, column: number): string {
    const start = Math.max(0, Math.min(column - MAX_LINE_LENGTH / 2, line.length - MAX_LINE_LENGTH));
    return `${start > 0 ? '…' : ''}${line.slice(start, start + MAX_LINE_LENGTH).trim()}${start + MAX_LINE_LENGTH < line.length ? '…' : ''}`;
}

export function byPlace(a: { path: string; line: number }, b: { path: string; line: number }): number {
    return a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1;
}
