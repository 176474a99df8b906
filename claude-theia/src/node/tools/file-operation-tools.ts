import { nls } from '@theia/core/lib/common/nls';
import { lstatSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import * as z from 'zod';
import { errorMessage } from '../../common/error-message.js';
import { FileRewrite } from '../../common/refactor-api.js';
import { shortName } from '../approval/describe-action.js';
import { ToolAction } from '../approval/tool-action.js';
import { fileInput } from './editor-tools.js';
import { checkRemovable, copyEntry, moveEntry, touchedPaths } from './file-operations.js';
import { Approved, defineTool, IdeTool, ToolContext, toPath } from './ide-tool.js';
import { readObjection } from './read-objection.js';
import { toEdits } from './refactor-tools.js';

const transfer = { source: fileInput, destination: fileInput.describe('The whole new path, which must not exist') };

/** Why the imports of a move were not updated, by the call's input. */
const unplanned = new WeakMap<object, string>();

function endsOf({ source, destination }: { source: string; destination: string }, context: ToolContext): [string, string] {
    return [toPath(source, context), toPath(destination, context)];
}

/** The user may have taken hours to answer. */
async function checkStillApproved(approved: Approved, source: string, destination?: string): Promise<void> {
    const known = new Set(ToolAction.paths(approved));
    if ((await touchedPaths(source, destination)).some(path => !known.has(path))) {
        throw new Error(`${source} has gained files since this was approved, so nothing was done. Ask again.`);
    }
}

async function planImports(from: string, to: string, context: ToolContext): Promise<FileRewrite[]> {
    const plannable = lstatSync(from).isFile() && await readObjection(context.host, [from]) === undefined;
    return (plannable ? await context.ide('planMove', from, to) : undefined) ?? Promise.reject(new Error('The IDE can do that only for a TypeScript or JavaScript file.'));
}

export const FILE_OPERATION_TOOLS: IdeTool[] = [
    defineTool({
        name: 'CopyFile',
        group: 'files',
        description: 'Copy a file or folder, as it is saved.',
        input: transfer,
        effect: async (input, context) => {
            const ends = endsOf(input, context);
            const title = nls.localize('claude/files/copy', 'Copy {0} to {1}', ...ends.map(path => shortName(path, context.cwd)));
            return { kind: 'file', title, paths: await touchedPaths(...ends) };
        },
        run: async (input, context, approved) => {
            await checkStillApproved(approved, ...endsOf(input, context));
            await approved.track!(() => copyEntry(...endsOf(input, context))).finally(() => context.host.emit({ type: 'wrote' }));
            return 'Copied.';
        }
    }),
    defineTool({
        name: 'MoveFile',
        group: 'files',
        description: 'Move or rename a file or folder, and update imports where the language can.',
        input: transfer,
        effect: async (input, context) => {
            const [from, to] = endsOf(input, context);
            checkRemovable(from, context);
            const paths = await touchedPaths(from, to);
            const title = nls.localize('claude/files/move', 'Move {0} to {1}', shortName(from, context.cwd), shortName(to, context.cwd));
            const rewrites = await planImports(from, to, context).catch(error => {
                unplanned.set(input, errorMessage(error));
                return [];
            });
            return rewrites.length > 0 ? { kind: 'edits', title, edits: toEdits(rewrites), move: { from, to } } : { kind: 'file', title, paths };
        },
        run: async (input, context, approved) => {
            const [from, to] = endsOf(input, context);
            const move = async (): Promise<void> => {
                checkRemovable(from, context);
                await checkStillApproved(approved, from, to);
                await moveEntry(from, to);
            };
            await (approved.write ?? approved.track!)(move);
            context.ide('followMove', from, to).catch(error => console.warn('The editors did not follow a move.', error));
            context.host.emit({ type: 'wrote' });
            return approved.effect.kind === 'edits' ? `Moved. Files whose imports were updated: ${approved.effect.edits.length}.`
                : unplanned.has(input) ? `Moved. No imports were updated, so check them yourself. ${unplanned.get(input)}`
                : 'Moved. The language service found no imports to update.';
        }
    }),
    defineTool({
        name: 'DeleteFile',
        group: 'files',
        description: 'Delete a file or folder permanently.',
        input: { path: fileInput, recursive: z.boolean().optional().describe('Needed for a folder that is not empty') },
        effect: async ({ path, recursive }, context) => {
            const file = toPath(path, context);
            checkRemovable(file, context);
            const paths = await touchedPaths(file);
            if (!recursive && paths.length > 1 && lstatSync(file).isDirectory()) {
                throw new Error(`${path} is a folder that is not empty. Set recursive to delete all that it holds.`);
            }
            return { kind: 'file', title: nls.localize('claude/files/delete', 'Delete {0} permanently', shortName(file, context.cwd)), paths };
        },
        run: async ({ path }, context, approved) => {
            const file = toPath(path, context);
            checkRemovable(file, context);
            await checkStillApproved(approved, file);
            await approved.track!(() => rm(file, { recursive: true })).finally(() => context.host.emit({ type: 'wrote' }));
            return 'Deleted.';
        }
    })
];
