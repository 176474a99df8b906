import { closeSync, fchmodSync, fstatSync, ftruncateSync, mkdirSync, openSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

function rotate(path: string, keep: number): void {
    for (let age = keep; age > 0; age--) {
        try {
            renameSync(age > 1 ? `${path}.${age - 1}` : path, `${path}.${age}`);
        } catch (error) {
            if ((error as NodeJS.ErrnoException).code !== 'ENOENT') {
                throw error;
            }
        }
    }
}

function append(file: number, text: string): void {
    const { mode, size } = fstatSync(file);
    if (process.platform !== 'win32' && mode & 0o077) {
        fchmodSync(file, 0o600);
    }
    try {
        writeFileSync(file, text);
    } catch (error) {
        // A full disk can take half a line, which would spoil the next one too.
        ftruncateSync(file, size);
        throw error;
    }
}

/**
 * Appends to an owner-only file, which becomes `path.1` once it is full. The file is opened for each call, which takes microseconds,
 * so another backend can share it and a log collector can move it away.
 */
export function appendRotating(path: string, text: string, maxBytes: number, keep: number): void {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    } else if (!stats.isFile()) {
        // Opening a pipe that nobody reads would stop the whole backend.
        throw new Error(`${path} is not a regular file.`);
    } else if (stats.size > 0 && stats.size + Buffer.byteLength(text) > maxBytes) {
        rotate(path, keep);
    }
    const file = openSync(path, 'a', 0o600);
    try {
        append(file, text);
    } finally {
        closeSync(file);
    }
}
