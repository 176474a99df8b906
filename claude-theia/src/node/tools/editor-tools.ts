import { basename } from 'node:path';
import * as z from 'zod';
import { sameFile } from '../approval/real-path.js';
import { Effect } from '../approval/tool-action.js';
import { defineTool, IdeTool, ToolContext, toPath } from './ide-tool.js';
import { checkTextFile } from './source-file.js';

export const fileInput = z.string().min(1).describe('Path, absolute or relative to the working folder');
export const readsNothing = (): Effect => ({ kind: 'read', paths: [] });
export const readsFile = ({ path }: { path?: string }, context: ToolContext): Effect => ({ kind: 'read', paths: path ? [toPath(path, context)] : [] });

export const EDITOR_TOOLS: IdeTool[] = [
    defineTool({
        name: 'getWorkspaceFolders',
        group: 'editor',
        description: 'List the root folders of the IDE workspace.',
        input: {},
        effect: readsNothing,
        run: async (_, { roots }) => roots.map(path => ({ name: basename(path), path }))
    }),
    defineTool({
        name: 'getOpenEditors',
        group: 'editor',
        alwaysLoaded: true,
        description: 'List the files open in the IDE, and which are active or unsaved.',
        input: {},
        effect: readsNothing,
        run: (_, { ide }) => ide('getOpenEditors')
    }),
    defineTool({
        name: 'getCurrentSelection',
        group: 'editor',
        alwaysLoaded: true,
        description: 'Get the active file with its cursor and selected text.',
        input: {},
        effect: readsNothing,
        run: async (_, { ide }) => await ide('getEditorContext') ?? 'No file is open.'
    }),
    defineTool({
        name: 'openFile',
        group: 'editor',
        alwaysLoaded: true,
        description: 'Show a file in the IDE.',
        input: { path: fileInput, line: z.number().int().min(1).optional() },
        effect: readsFile,
        run: async ({ path, line }, context) => {
            await checkTextFile(toPath(path, context));
            await context.ide('openFile', toPath(path, context), line);
            return 'Opened.';
        }
    }),
    defineTool({
        name: 'close_tab',
        group: 'editor',
        description: 'Close a file\'s editor, unless it has unsaved changes.',
        input: { path: fileInput },
        effect: readsFile,
        run: ({ path }, context) => context.ide('closeFile', toPath(path, context)).then(() => 'Closed.')
    }),
    defineTool({
        name: 'checkDocumentDirty',
        group: 'editor',
        description: 'Tell whether a file has unsaved changes in the IDE.',
        input: { path: fileInput },
        effect: readsFile,
        run: async ({ path }, context) => {
            const editor = (await context.ide('getOpenEditors')).find(open => sameFile(open.path, toPath(path, context)));
            return { open: !!editor, dirty: !!editor?.dirty };
        }
    }),
    defineTool({
        name: 'saveDocument',
        group: 'editor',
        description: 'Save a file\'s unsaved changes.',
        input: { path: fileInput },
        effect: ({ path }, context) => ({ kind: 'file', paths: [toPath(path, context)] }),
        run: ({ path }, context) => context.ide('saveFile', toPath(path, context)).then(() => 'Saved.')
    })
];
