import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorMessage } from '../../common/error-message';
import { realPath } from '../approval/real-path';
import { readBytes, sameBytes } from './text-file';
import { WrittenEdit } from './written-edit';

/** `target` is where the path led when the edit was approved. */
export type PlannedWrite = WrittenEdit & { readonly target: string; readonly after: Buffer };

async function holds(target: string, bytes: Buffer | undefined): Promise<boolean> {
    return sameBytes(await readBytes(target), bytes);
}

async function takeBack({ target, before }: PlannedWrite): Promise<void> {
    if (!await holds(target, before)) {
        await (before ? writeFile(target, before) : rm(target));
    }
}

/** Writes every file and then runs `finish`, or puts them all back. Writing in place keeps the mode, the owner and hard links. */
export async function writeEdits(writes: readonly PlannedWrite[], finish?: () => Promise<void>): Promise<void> {
    const begun: PlannedWrite[] = [];
    try {
        for (const write of writes) {
            const { path, target, before, after } = write;
            if (realPath(path) !== target || !await holds(target, before)) {
                throw new Error(`${path} changed meanwhile.`);
            }
            begun.push(write);
            await mkdir(dirname(target), { recursive: true });
            await writeFile(target, after);
        }
        await finish?.();
    } catch (error) {
        const repairs = await Promise.allSettled(begun.map(takeBack));
        const stuck = begun.filter((_, index) => repairs[index].status === 'rejected').map(({ path }) => path);
        throw new Error(`${errorMessage(error)}\n${stuck.length > 0 ? `These could not be put back: ${stuck.join(', ')}` : 'Nothing was changed.'}`, { cause: error });
    }
}
