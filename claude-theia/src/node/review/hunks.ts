import { structuredPatch } from 'diff';
import { DIFF_TIMEOUT_MS, toLf } from './line-endings.js';

export interface Hunk {
    readonly oldStart: number;
    readonly newStart: number;
    readonly lines: readonly string[];
}

export function formatHunks(hunks: readonly Hunk[]): string {
    return hunks.map(({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines].join('\n')).join('\n');
}

/** Undefined if working them out would hold up the backend. */
function hunksOf(before: string, after: string): Hunk[] | undefined {
    return structuredPatch('', '', before, after, '', '', { context: 2, timeout: DIFF_TIMEOUT_MS })?.hunks;
}

export function diffText(before: string, after: string): string | undefined {
    const hunks = hunksOf(before, after);
    return hunks && formatHunks(hunks);
}

/** What is left of a hunk if lines that differ only in their ending count as the same. */
export function ignoreEndings(hunk: Hunk): Hunk[] {
    const sideWith = (mark: string): string => toLf(hunk.lines.flatMap(line => line[0] === ' ' || line[0] === mark ? `${line.slice(1)}\n` : []).join(''));
    const parts = hunk.lines.some(line => line.endsWith('\r')) && hunksOf(sideWith('-'), sideWith('+'));
    return parts ? parts.map(({ oldStart, newStart, lines }) => ({ oldStart: hunk.oldStart + oldStart - 1, newStart: hunk.newStart + newStart - 1, lines })) : [hunk];
}
