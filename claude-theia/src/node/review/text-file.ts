import { readFileSync, statSync } from 'node:fs';

/** Far above any source file. Past it, a diff would take the window minutes. */
export const MAX_REVIEW_BYTES = 32 * 1024 * 1024;

/** The file's bytes, or undefined if there is no such file. For a source file, a turn in the thread pool would take longer than the read. */
export function readBytes(path: string): Buffer | undefined {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) {
        throw new Error(`${path} is not a regular file.`);
    }
    if (stats && stats.size > MAX_REVIEW_BYTES) {
        throw new Error(`${path} is larger than ${MAX_REVIEW_BYTES / 1024 / 1024} MB, the most that the IDE reviews.`);
    }
    return stats && readFileSync(path);
}

export function sameBytes(one?: Buffer, other?: Buffer): boolean {
    return one && other ? one.equals(other) : one === other;
}

function encodingOf(bytes: Buffer): 'utf-16le' | 'utf-8' {
    return bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
}

/** Decodes the two encodings that agents write back intact, and drops the byte order mark. */
export function decode(path: string, bytes: Buffer): string {
    try {
        return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    } catch {
        throw new Error(`${path} is not UTF-8 or UTF-16LE text, so it can be neither shown nor changed without damage.`);
    }
}

/** The file's text, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
    const bytes = readBytes(path);
    return bytes && decode(path, bytes);
}

/** Encodes a text as `model` is encoded, with its byte order mark. */
export function encodeLike(model: Buffer, text: string): Buffer {
    const encoding = encodingOf(model);
    return Buffer.from(model.toString(encoding, 0, 4).startsWith('\uFEFF') ? `\uFEFF${text}` : text, encoding);
}
