import { readdir, rm, rmdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

const BLOCK_BYTES = 4096;

/** Counts whole blocks, so that the limit bounds the number of files too. */
export function spaceFor(bytes: number): number {
    return Math.max(1, Math.ceil(bytes / BLOCK_BYTES)) * BLOCK_BYTES;
}

/** Removes whole records, the oldest of any session first, until the rest fit in `limit`. The newest always stays. Gives the sessions that lost any. */
export async function pruneJournal(root: string, limit: number): Promise<string[]> {
    const records = new Map<string, { session: string; names: string[]; size: number }>();
    let total = 0;
    // Another backend may be writing or pruning too, so anything can vanish meanwhile.
    for (const session of await readdir(root)) {
        for (const name of await readdir(join(root, session)).catch(() => [])) {
            const size = await stat(join(root, session, name)).then(stats => spaceFor(stats.size), () => 0);
            const [id] = name.split('.');
            const record = records.get(id) ?? { session, names: [], size: 0 };
            records.set(id, { session, names: [...record.names, name], size: record.size + size });
            total += size;
        }
    }
    const pruned = new Set<string>();
    for (const id of [...records.keys()].sort().slice(0, -1)) {
        if (total <= limit) {
            break;
        }
        const { session, names, size } = records.get(id)!;
        await Promise.all(names.map(name => rm(join(root, session, name), { force: true, recursive: true })));
        total -= size;
        pruned.add(session);
    }
    await Promise.allSettled([...pruned].map(session => rmdir(join(root, session))));
    return [...pruned];
}
