import { resolve } from 'node:path';
import * as z from 'zod';
import { CodeLocation } from '../../common/code-api.js';
import { byPlace, capped, excerpt, readable } from './code-results.js';
import { listFiles, outermost, ripgrep } from './code-ripgrep.js';
import { readsNothing } from './editor-tools.js';
import { globForms, nameGlobs } from './glob-forms.js';
import { defineTool, IdeTool } from './ide-tool.js';

/** In each root. Past these a search stops counting. */
const MAX_MATCHES = 1000;
const MAX_FILES = 100_000;
/** More than a result holds, so that a cut always shows. */
const MAX_PER_FILE = 250;

const glob = z.string().min(1).describe('A glob such as *.ts or src/**/*.{js,jsx}, relative to each root. A leading ! excludes');

/** ripgrep leaves out the text of a longer line. A limit on the size of files would cost a look at each one. */
const MAX_LINE_BYTES = 1_000_000;
const OUTPUT = ['--null', '--line-number', '--column', '--no-heading', '--color=never', '--crlf', `--max-columns=${MAX_LINE_BYTES}`, `--max-count=${MAX_PER_FILE}`];

async function search(root: string, args: string[], signal: AbortSignal): Promise<CodeLocation[]> {
    const matches: CodeLocation[] = [];
    await ripgrep(root, [...OUTPUT, ...args], signal, record => {
        const [head, path, line, byte] = /^([^\0]*)\0(\d+):(\d+):/.exec(record) ?? [];
        if (head) {
            const text = record.slice(head.length);
            const before = Buffer.from(text).subarray(0, Number(byte) - 1);
            const column = Number(byte) - before.length + before.toString().length;
            matches.push({ path: resolve(root, path), line: Number(line), column, text: excerpt(text.trimEnd(), column) });
        }
        return matches.length < MAX_MATCHES;
    });
    return matches.sort(byPlace);
}

export const SEARCH_TOOLS: IdeTool[] = [
    defineTool({
        name: 'SearchInFiles',
        group: 'code',
        description: 'Search the saved text of the files in all workspace roots. Ignored, binary and protected files are skipped.',
        input: {
            query: z.string().min(1).regex(/^[^\n\0]*$/, 'A query must fit on one line'),
            filePattern: glob.optional(),
            caseSensitive: z.boolean().default(false),
            regex: z.boolean().default(false).describe('Read the query as a regular expression, in Rust syntax')
        },
        effect: readsNothing,
        run: async ({ query, filePattern, caseSensitive, regex }, { roots, host, signal }) => {
            const args = [
                `--regexp=${query}`,
                caseSensitive ? '--case-sensitive' : '--ignore-case',
                ...regex ? [] : ['--fixed-strings'],
                ...filePattern ? globForms(filePattern).map(form => `--glob=${form}`) : []
            ];
            const found = await Promise.all(outermost(roots).map(root => search(root, args, signal)));
            // Even a count of the matches in a protected file would give its text away, one guess at a time.
            const [matches, omitted] = capped(await readable(found.flat(), host));
            const stopped = found.some(({ length }) => length >= MAX_MATCHES);
            return { matches, omitted, note: omitted || stopped ? 'There may be more matches than were counted. Narrow the search.' : undefined };
        }
    }),
    defineTool({
        name: 'findFiles',
        group: 'code',
        description: 'Find files by name in all workspace roots, whatever the case. A query without wildcards matches any part of a name.',
        input: { query: glob },
        effect: readsNothing,
        run: async ({ query }, { roots, host, signal }) => {
            const args = nameGlobs(query).map(form => `--iglob=${form}`);
            const found = (await Promise.all(outermost(roots).map(root => listFiles(root, args, signal, MAX_FILES)))).flat();
            const [first, omitted] = capped(found);
            return { files: (await readable(first.map(path => ({ path })), host)).map(({ path }) => path), omitted };
        }
    })
];
