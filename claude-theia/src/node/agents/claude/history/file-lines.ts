import { open } from 'node:fs/promises';

const LINE_FEED = 10;
/** What one read takes at most. It bounds the memory that a reader holds between pages. */
const CHUNK_BYTES = 256 * 1024;
/** Usually has the first prompt, so listing a conversation reads no more of its start. */
const FIRST_CHUNK_BYTES = 8 * 1024;

export interface Line {
    /** Without the line feed. */
    readonly bytes: Buffer;
    /** The offset in the file. */
    readonly start: number;
}

/** Gives less than was asked for if the file ends sooner. */
export async function readRange(path: string, start: number, end: number): Promise<Buffer> {
    const file = await open(path);
    try {
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
        return buffer.subarray(0, bytesRead);
    } finally {
        await file.close();
    }
}

function joined(parts: Buffer[]): Buffer {
    return parts.length === 1 ? parts[0] : Buffer.concat(parts);
}

/** The lines before the offset `end` that are not empty. The file is open only during a read, so a caller can stop at any time. */
export async function* linesForward(path: string, end: number): AsyncGenerator<Line> {
    let parts: Buffer[] = [];
    let start = 0;
    for (let offset = 0, size = FIRST_CHUNK_BYTES; offset < end; offset += size, size = CHUNK_BYTES) {
        const chunk = await readRange(path, offset, Math.min(end, offset + size));
        let from = 0;
        for (let feed = chunk.indexOf(LINE_FEED); feed >= 0; from = feed + 1, feed = chunk.indexOf(LINE_FEED, from)) {
            if (offset + feed > start) {
                yield { bytes: joined([...parts, chunk.subarray(from, feed)]), start };
            }
            parts = [];
            start = offset + feed + 1;
        }
        parts.push(chunk.subarray(from));
    }
    if (start < end) {
        yield { bytes: joined(parts), start };
    }
}

/** The same lines as `linesForward`, the last first. */
export async function* linesBackward(path: string, end: number): AsyncGenerator<Line> {
    let parts: Buffer[] = [];
    let lineEnd = end;
    for (let limit = end; limit > 0; limit -= CHUNK_BYTES) {
        const offset = Math.max(0, limit - CHUNK_BYTES);
        let chunk = await readRange(path, offset, limit);
        for (let feed = chunk.lastIndexOf(LINE_FEED); feed >= 0; feed = chunk.lastIndexOf(LINE_FEED)) {
            const start = offset + feed + 1;
            if (start < lineEnd) {
                yield { bytes: joined([chunk.subarray(feed + 1), ...parts]), start };
            }
            parts = [];
            lineEnd = start - 1;
            chunk = chunk.subarray(0, feed);
        }
        parts.unshift(chunk);
    }
    if (lineEnd > 0) {
        yield { bytes: joined(parts), start: 0 };
    }
}
