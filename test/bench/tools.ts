import { type Browser, expect, type Page } from '@playwright/test';
import { rgPath } from '@vscode/ripgrep';
import { spawnSync } from 'node:child_process';
import type { Ide } from '../harness/fixtures';
import { median, type Row, withIde } from './measure';

interface Call {
    input?: object;
    /** Part of a right answer, so that a quick failure is never timed. */
    answer: string;
    /** Makes the call possible, and is not timed. */
    before?: [string, object];
    /** The same search by ripgrep alone. */
    ripgrep?: string[];
}

const SYMBOL = { path: 'src/use.ts', line: 2, symbol: 'area' };

/** The tools that only read. */
const CALLS: Record<string, Call> = {
    getWorkspaceFolders: { answer: 'my café' },
    getOpenEditors: { answer: 'use.ts' },
    getCurrentSelection: { answer: 'use.ts' },
    checkDocumentDirty: { input: { path: 'src/use.ts' }, answer: 'dirty' },
    getDiagnostics: { input: { path: 'src/square.ts' }, answer: '2322' },
    findDefinition: { input: SYMBOL, answer: 'shape.ts' },
    findImplementations: { input: SYMBOL, answer: 'square.ts' },
    findReferences: { input: SYMBOL, answer: 'square.ts' },
    getHover: { input: SYMBOL, answer: 'number' },
    getDocumentSymbols: { input: { path: 'src/square.ts' }, answer: 'Square' },
    findWorkspaceSymbols: { input: { query: 'Square' }, answer: 'square.ts' },
    SearchInFiles: { input: { query: 'implements' }, answer: 'square.ts', ripgrep: ['--ignore-case', '--fixed-strings', 'implements'] },
    findFiles: { input: { query: 'square*' }, answer: 'square.ts', ripgrep: ['--files', '--iglob=square*'] },
    openFile: { input: { path: 'src/use.ts' }, answer: 'Opened' },
    close_tab: { input: { path: 'notes.md' }, answer: 'Closed', before: ['openFile', { path: 'notes.md' }] },
    ReadFile: { input: { path: 'src/use.ts' }, answer: 'measure' },
    listTasks: { answer: 'tsconfig' },
    listTerminals: { answer: '[' },
    closeAllDiffTabs: { answer: 'Closed' },
    show_markdown: { input: { content: '# Notes' }, answer: '' },
    show_markdown_file: { input: { path: 'notes.md' }, answer: '' }
};

const WARM_UP = 2;
const ROUNDS = 9;

function project(count: number) {
    const files = {
        'tsconfig.json': { compilerOptions: { strict: true, lib: ['es5'], types: [] } },
        'notes.md': '# Notes\n',
        'src/shape.ts': 'export interface Shape {\n    area(): number;\n}\n',
        'src/square.ts': 'import { Shape } from \'./shape\';\nexport class Square implements Shape {\n    area() { return 4; }\n}\nexport const wrong: string = 1;\n',
        'src/use.ts': 'import { Shape } from \'./shape\';\nexport const measure = (shape: Shape) => shape.area();\n'
    };
    for (let index = Object.keys(files).length; index < count; index++) {
        files[`src/part${Math.floor(index / 100)}/item${index}.ts`] = `export const item${index} = ${index};\n`;
    }
    return files;
}

/** Has the page add up the time that it takes over the backend's calls, and gives it a way to time an empty round trip. */
function watchWindow(page: Page) {
    return page.evaluate(`(() => {
        const { container } = theia;
        const keys = [...container._bindingDictionary._map.keys()];
        const ide = container.get(keys.find(key => key.prototype?.getOpenEditors && key.prototype.showMarkdownFile));
        const server = container.get(keys.find(key => key.description === 'EnvVariablesServer'));
        let depth = 0, since = 0;
        window.busy = 0;
        for (const owner of [ide, ...ide.contributions.getContributions()]) {
            for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(owner)).filter(name => name !== 'constructor')) {
                const { value: method } = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(owner), name);
                if (typeof method === 'function') {
                    owner[name] = function (...args) {
                        const leave = () => { if (--depth === 0) { window.busy += performance.now() - since; } };
                        if (depth++ === 0) { since = performance.now(); }
                        let result;
                        try { return result = method.apply(this, args); } finally { result?.then ? result.then(leave, leave) : leave(); }
                    };
                }
            }
        }
        window.roundTrip = async () => {
            const start = performance.now();
            await server.getExecPath();
            return performance.now() - start;
        };
    })()`);
}

async function timed(work: () => unknown) {
    const start = performance.now();
    await work();
    return performance.now() - start;
}

async function measure(ide: Ide, count: number): Promise<Row[]> {
    await ide.start({ plugins: true, files: project(count) });
    await ide.openFile('use.ts');
    await ide.newSession('Chat');
    const { url, headers } = ide.agents[0].mcp.mcpServers.theia;
    const post = async (name: string, input = {}, token = headers) => (await fetch(url, {
        method: 'POST',
        headers: { ...token, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } })
    })).text();
    await expect.poll(() => post('getDiagnostics', CALLS.getDiagnostics.input), { timeout: 120_000 }).toContain(CALLS.getDiagnostics.answer);
    await watchWindow(ide.page);

    const results = [];
    const trips: number[] = [];
    for (const [name, { input, answer, before, ripgrep }] of Object.entries(CALLS)) {
        const samples = [];
        for (let round = 0; round < WARM_UP + ROUNDS; round++) {
            const trip = await ide.page.evaluate<number>('roundTrip()');
            const http = await timed(() => post(name, input, {}));
            if (before) {
                await post(...before);
            }
            await ide.page.evaluate('busy = 0');
            let reply: string;
            const total = await timed(async () => reply = await post(name, input));
            if (!reply.includes(answer) || /"isError":true|"error":\{/.test(reply)) {
                throw new Error(`${name} answered: ${reply}`);
            }
            const inWindow = await ide.page.evaluate<number>('busy');
            const work = ripgrep ? await timed(() => spawnSync(rgPath, ['--no-config', '--hidden', '--no-require-git', ...ripgrep, '.'], { cwd: ide.sandbox.project })) : inWindow;
            if (round >= WARM_UP) {
                trips.push(trip);
                samples.push({ total, work, overhead: total - work - http - (inWindow > 0 ? trip : 0) });
            }
        }
        const [total, work, overhead] = ['total', 'work', 'overhead'].map(part => median(samples.map(sample => sample[part])));
        console.error(`${count} files, ${name}: ${total.toFixed(1)} ms, of which work ${work.toFixed(1)} and overhead ${overhead.toFixed(1)}`);
        results.push({ name, overhead });
    }
    const worst = results.toSorted((a, b) => a.overhead - b.overhead).at(-1);
    const row = (which: string, ours: number) =>
        ({ name: `Overhead of the ${which} in ${count.toLocaleString('en')} files, against a round trip to the window`, ours, baseline: median(trips), goal: 1 });
    return [row('median tool', median(results.map(({ overhead }) => overhead))), row(`worst tool (${worst.name})`, worst.overhead)];
}

export async function tools(browser: Browser): Promise<Row[]> {
    return [...await withIde(browser, ide => measure(ide, 20)), ...await withIde(browser, ide => measure(ide, 10_000))];
}
