import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorMessage } from '../../common/error-message.js';
import { realPath } from '../approval/real-path.js';
import { readBytes, sameBytes } from './text-file.js';
import { WrittenEdit } from './written-edit.js';

/** `target` is where the path led when the edit was approved. */
export type PlannedWrite = WrittenEdit & { readonly target: string; readonly after: Buffer };

function holds(target: string, bytes: Buffer | undefined): boolean {
    return sameBytes(readBytes(target), bytes);
}

/** Gives whether the file is as it was. */
function takeBack({ target, before }: PlannedWrite): boolean {
    try {
        if (!before) {
            rmSync(target, { force: true });
        } else if (!holds(target, before)) {
            writeFileSync(target, before);
        }
        return true;
    } catch {
        return false;
    }
}

/** Writes every file and then runs `finish`, or puts them all back. Writing in place keeps the mode, the owner and hard links. */
export async function writeEdits(writes: readonly PlannedWrite[], finish?: () => Promise<void>): Promise<void> {
    const begun: PlannedWrite[] = [];
    try {
        for (const write of writes) {
            const { path, target, before, after } = write;
            if (realPath(path) !== target || !holds(target, before)) {
                throw new Error(`${path} changed meanwhile.`);
            }
            mkdirSync(dirname(target), { recursive: true });
            begun.push(write);
            writeFileSync(target, after);
        }
        await finish?.();
    } catch (error) {
        const stuck = begun.filter(write => !takeBack(write)).map(({ path }) => path);
        throw new Error(`${errorMessage(error)}\n${stuck.length > 0 ? `These could not be put back: ${stuck.join(', ')}` : 'Nothing was changed.'}`, { cause: error });
    }
}
