import { lstat, readFile } from 'node:fs/promises';
import { MAX_REVIEW_BYTES, sameBytes } from './text-file';
import { WrittenEdit } from './written-edit';

interface Copy {
    readonly bytes: Buffer;
    readonly mode: number;
}

/** The regular files among `paths`. Undefined if they hold more than `limit` bytes, or one cannot be read. */
async function copiesOf(paths: readonly string[], limit: number): Promise<Map<string, Copy> | undefined> {
    const copies = new Map<string, Copy>();
    let size = 0;
    for (const path of paths) {
        const stats = await lstat(path).catch(() => undefined);
        if (stats?.isFile()) {
            const bytes = (size += stats.size) <= limit && await readFile(path).catch(() => undefined);
            if (!bytes) {
                return undefined;
            }
            copies.set(path, { bytes, mode: stats.mode & 0o7777 });
        }
    }
    return copies;
}

/** Runs an operation, and reports what it did to the files among `paths`, also if it failed halfway. It reports all or nothing, since half a move cannot be taken back. */
export async function trackFiles(paths: readonly string[], operation: () => Promise<void>, report: (edits: WrittenEdit[]) => Promise<void>): Promise<void> {
    const before = await copiesOf(paths, MAX_REVIEW_BYTES);
    try {
        await operation();
    } finally {
        const after = before && await copiesOf(paths, 2 * MAX_REVIEW_BYTES);
        if (before && after) {
            await report(paths.map(path => ({ path, before: before.get(path)?.bytes, after: after.get(path)?.bytes, mode: before.get(path)?.mode }))
                .filter(edit => !sameBytes(edit.before, edit.after)));
        }
    }
}
