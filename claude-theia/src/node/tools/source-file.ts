import { BinaryBuffer } from '@theia/core/lib/common/buffer';
import { EncodingService } from '@theia/core/lib/common/encoding-service';
import { closeSync, openSync, readSync, Stats, statSync } from 'node:fs';
import { SourceFile } from '../../common/code-api.js';

/** Theia asks the user before it loads a much larger file, and language services give up on one. */
const MAX_FILE_BYTES = 10 * 1024 * 1024;
/** As much as Theia looks at. */
const HEAD_BYTES = 512;

function readHead(path: string): Buffer {
    const [file, head] = [openSync(path, 'r'), Buffer.alloc(HEAD_BYTES)];
    try {
        return head.subarray(0, readSync(file, head));
    } finally {
        closeSync(file);
    }
}

/** Rejects unless an editor takes the file for text. The window would stop the user with a dialog about any other. */
export async function checkTextFile(path: string): Promise<Stats> {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) {
        throw new Error(stats ? `${path} is not a file.` : `${path} does not exist.`);
    }
    if ((await new EncodingService().detectEncoding(BinaryBuffer.wrap(readHead(path)))).seemsBinary) {
        throw new Error(`${path} is not a text file.`);
    }
    return stats;
}

export async function sourceFile(path: string): Promise<SourceFile> {
    const { ino, ctimeMs, size } = await checkTextFile(path);
    if (size > MAX_FILE_BYTES) {
        throw new Error(`${path} is too large for a language service.`);
    }
    return { path, stamp: `${ino}:${ctimeMs}:${size}` };
}
