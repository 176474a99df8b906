import { setImmediate } from 'node:timers/promises';

const pending = new Set<Promise<unknown>>();

/** Makes a stopping backend wait for `write`. Its failure stays the caller's to handle. */
export function trackWrite<T>(write: Promise<T>): Promise<T> {
    const done: Promise<unknown> = write.catch(() => undefined).then(() => pending.delete(done));
    pending.add(done);
    return write;
}

/** Waits for the tracked writes, and for those that they lead straight to. */
export async function writesFinished(): Promise<void> {
    do {
        await Promise.all(pending);
        await setImmediate();
    } while (pending.size > 0);
}
