import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { CodeLocation, Relation } from '../../common/code-api.js';
import { byPlace, capped, excerpt, readable } from './code-results.js';
import { sampleFiles } from './code-samples.js';
import { fileInput, readsFile } from './editor-tools.js';
import { defineTool, IdeTool, toPath } from './ide-tool.js';
import { sourceFile } from './source-file.js';

const target = {
    path: fileInput,
    line: z.number().int().min(1).describe('Counted from 1'),
    symbol: z.string().min(1).optional().describe('The name as it is written on that line'),
    column: z.number().int().min(1).optional().describe('Needed only without a name, or if the line has the name twice')
};

const withheld = (count: number): string | undefined => count ? `${count} more in files that are protected or outside the workspace.` : undefined;

function withLines(locations: CodeLocation[]): Promise<CodeLocation[]> {
    const unloaded = new Set(locations.filter(({ text }) => text === undefined).map(({ path }) => path));
    const lines = new Map([...unloaded].map(path => [path, readFile(path, 'utf8').then(text => text.split('\n'), (): string[] => [])]));
    return Promise.all(locations.map(async location => ({
        ...location,
        text: excerpt(location.text ?? (await lines.get(location.path))?.[location.line - 1] ?? '', location.column)
    })));
}

function locationTool(name: string, relation: Relation, description: string): IdeTool {
    return defineTool({
        name,
        group: 'code',
        description,
        input: target,
        effect: readsFile,
        run: async ({ path, ...place }, context) => {
            const file = await sourceFile(toPath(path, context));
            const found = await context.ide('findLocations', relation, file, place);
            const allowed = (await readable(found, context.host, file.path)).sort(byPlace);
            const [locations, omitted] = capped(await withLines(capped(allowed)[0]), allowed.length);
            return { locations, omitted, withheld: withheld(found.length - allowed.length) };
        }
    });
}

export const CODE_TOOLS: IdeTool[] = [
    defineTool({
        name: 'getDiagnostics',
        group: 'editor',
        alwaysLoaded: true,
        description: 'Get errors and warnings for one file, open or not. Without a path: for the open files and the Problems view.',
        input: { path: fileInput.optional() },
        effect: readsFile,
        run: async ({ path }, context) => {
            const checks = path
                ? [await context.ide('checkFile', await sourceFile(toPath(path, context)))]
                : await readable(await context.ide('checkWorkspace'), context.host);
            const [problems, omitted] = capped(checks.flatMap(check => check.problems).sort((a, b) => a.severity.localeCompare(b.severity)));
            if (path) {
                return { problems, omitted, note: checks[0].doubt && `Not checked, so there may be other problems. ${checks[0].doubt}` };
            }
            const checked = checks.filter(({ doubt }) => !doubt).map(check => check.path);
            return { problems, omitted, checked, note: 'Only the files in "checked" were checked now. Give a path to have another one checked.' };
        }
    }),
    locationTool('findDefinition', 'definition', 'Find where a symbol is defined.'),
    locationTool('findImplementations', 'implementation', 'Find the implementations of an interface, abstract class or method.'),
    locationTool('findReferences', 'reference', 'Find every use of a symbol, and its declaration.'),
    defineTool({
        name: 'getHover',
        group: 'code',
        description: 'Get a symbol\'s type and documentation.',
        input: target,
        effect: readsFile,
        run: async ({ path, ...place }, context) =>
            await context.ide('getHover', await sourceFile(toPath(path, context)), place) || 'The language service has nothing on that place.'
    }),
    defineTool({
        name: 'getDocumentSymbols',
        group: 'code',
        description: 'Get the outline of a file: its classes, functions and other symbols, with their lines.',
        input: { path: fileInput },
        effect: readsFile,
        run: async ({ path }, context) => {
            const [symbols, omitted] = capped(await context.ide('getDocumentSymbols', await sourceFile(toPath(path, context))));
            return { symbols, omitted };
        }
    }),
    defineTool({
        name: 'findWorkspaceSymbols',
        group: 'code',
        description: 'Find classes, functions and other symbols by a part of their name.',
        input: { query: z.string().min(1), path: fileInput.optional().describe('Any source file of a project that the search must cover') },
        effect: readsFile,
        run: async ({ query, path }, context) => {
            const named = path ? [await sourceFile(toPath(path, context))] : [];
            const found = await context.ide('findSymbols', query, [...named, ...await sampleFiles(context.roots, context.signal)]);
            const [symbols, omitted] = capped(await readable(found, context.host, named[0]?.path));
            return { symbols, omitted, note: symbols.length ? undefined : 'Only projects that a language service has loaded were searched. Give a path to add one.' };
        }
    })
];
