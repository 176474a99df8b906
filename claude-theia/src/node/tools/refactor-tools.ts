import { nls } from '@theia/core/lib/common/nls';
import * as z from 'zod';
import { FileRewrite } from '../../common/refactor-api.js';
import { realPath } from '../approval/real-path.js';
import { Effect, ToolAction } from '../approval/tool-action.js';
import { FileEdit } from '../review/change-set.js';
import { fileInput, readsFile, readsNothing } from './editor-tools.js';
import { Approved, defineTool, IdeTool, ToolContext, toPath } from './ide-tool.js';
import { readObjection } from './read-objection.js';
import { checkTextFile } from './source-file.js';

const MAX_LISTED = 50;

const lineInput = z.number().int().min(1);

function listOf(items: readonly string[]): string {
    return [...items.slice(0, MAX_LISTED), ...items.length > MAX_LISTED ? [`[${items.length - MAX_LISTED} more left out]`] : []].join('\n');
}

function toEdit({ path, before, after }: FileRewrite): FileEdit {
    return {
        path,
        propose: current => {
            if (current !== before) {
                throw new Error(`${path} has changed since the language service read it, so nothing was written. Ask again.`);
            }
            return { after };
        }
    };
}

/** A service that reaches a file through a link as well plans the same change under both names. */
export function toEdits(rewrites: readonly FileRewrite[]): FileEdit[] {
    return Map.groupBy(rewrites, ({ path }) => realPath(path)).values()
        .flatMap(same => same.filter(({ after }, index) => index === 0 || after !== same[0].after)).map(toEdit).toArray();
}

async function planned(file: string, context: ToolContext, title: string, plan: (path: string) => Promise<FileRewrite[]>): Promise<Effect> {
    const path = toPath(file, context);
    // A plan is made before any approval, and its errors tell of the file's text.
    const barred = await readObjection(context.host, [path]);
    if (barred !== undefined) {
        throw new Error(`This file cannot be refactored. ${barred}`);
    }
    await checkTextFile(path);
    const edits = toEdits(await plan(path));
    return edits.length === 0 ? readsNothing() : edits.length === 1 ? { kind: 'edit', ...edits[0] } : { kind: 'edits', title, edits };
}

/** The `run` of a tool whose effect is its edits. */
export async function writeApproved(_: unknown, __: ToolContext, approved: Approved): Promise<string> {
    if (!approved.write) {
        return 'The language service found nothing to change.';
    }
    await approved.write();
    return [`Changed:\n${listOf(ToolAction.paths(approved))}`, approved.note].filter(Boolean).join('\n');
}

export const REFACTOR_TOOLS: IdeTool[] = [
    defineTool({
        name: 'RenameSymbol',
        group: 'refactoring',
        description: 'Rename a symbol and every reference to it, in all files, as one change.',
        input: {
            path: fileInput,
            line: lineInput,
            symbol: z.string().min(1).describe('The present name, as it stands on that line'),
            column: lineInput.optional().describe('Needed only if the name is on the line more than once'),
            newName: z.string().regex(/^[^\r\n]*\S[^\r\n]*$/, 'Give a name on one line.')
        },
        effect: ({ path, newName, ...target }, context) => planned(path, context, nls.localize('claude/refactor/rename', 'Rename {0} to {1}', target.symbol, newName),
            file => context.ide('planRename', file, target, newName)),
        run: writeApproved
    }),
    defineTool({
        name: 'FormatFile',
        group: 'refactoring',
        description: 'Format a file with the IDE\'s formatter for its language.',
        input: { path: fileInput },
        effect: ({ path }, context) => planned(path, context, nls.localizeByDefault('Format Document'), file => context.ide('planFormat', file)),
        run: writeApproved
    }),
    defineTool({
        name: 'OrganizeImports',
        group: 'refactoring',
        description: 'Sort a file\'s imports and remove the unused ones.',
        input: { path: fileInput },
        effect: ({ path }, context) => planned(path, context, nls.localizeByDefault('Organize Imports'), file => context.ide('planOrganizeImports', file)),
        run: writeApproved
    }),
    defineTool({
        name: 'ListQuickFixes',
        group: 'refactoring',
        description: 'List the titles of the IDE\'s fixes for the problems on a line.',
        input: { path: fileInput, line: lineInput },
        effect: readsFile,
        run: async ({ path, line }, context) => {
            await checkTextFile(toPath(path, context));
            const titles = await context.ide('listQuickFixes', toPath(path, context), line);
            return titles ? listOf(titles) || 'The problems on this line have no quick fix.' : 'No problem has been reported on this line so far.';
        }
    }),
    defineTool({
        name: 'ApplyQuickFix',
        group: 'refactoring',
        description: 'Apply one of the fixes that ListQuickFixes gave.',
        input: { path: fileInput, line: lineInput, title: z.string().min(1) },
        effect: ({ path, line, title }, context) => planned(path, context, title, file => context.ide('planQuickFix', file, line, title)),
        run: writeApproved
    })
];
