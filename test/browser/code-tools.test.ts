import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { callTool } from '../harness/call-tool';
import { expect, test } from '../harness/fixtures';
import { Workbench } from '../harness/workbench';
import { ideTool } from '../model/reply';

const TSCONFIG = { compilerOptions: { strict: true, lib: ['es5'], types: [] } };
const FILES = {
    'tsconfig.json': TSCONFIG,
    'shape.ts': 'export interface Shape {\n    /** In square metres. */\n    area(): number;\n}\nexport const SIDES = 4;\n',
    'square.ts': 'import { Shape } from \'./shape\';\nexport class Square implements Shape {\n    area() { return Math.abs(4); }\n}\n',
    'use.ts': 'import { Shape, SIDES } from \'./shape\';\nexport const measure = (shape: Shape) => shape.area() * SIDES;\n',
    'old.ts': 'export const old: number = \'old\';\nexport const a: string = \'a\';\nexport const b: boolean = true;\n',
    'notes.txt': 'é Needle (1)\n',
    'private.cfg': 'needle\n',
    '.gitignore': 'built\n',
    'built/out.txt': 'needle\n'
};

test('the code tools answer from the real TypeScript service, in two roots and two windows, and fail clearly with none', async ({ ide, page, model, sandbox }) => {
    const second = join(sandbox.base, 'second');
    const roots = [sandbox.project, second].map(root => pathToFileURL(root).href);
    const workspace = join(sandbox.base, 'both.theia-workspace');
    sandbox.write({ 'tsconfig.json': TSCONFIG, 'far.ts': 'export function farNeedle() { }\n', 'many.log': 'hay\n'.repeat(230) }, second);
    sandbox.write({ [workspace]: { folders: roots.map(path => ({ path })) } });
    await ide.start({
        plugins: true,
        workspace,
        files: FILES,
        settings: {
            'security.workspace.trust.trustedFolders': [...roots, pathToFileURL(sandbox.base).href],
            'claude.defaultMode': 'acceptEdits',
            'claude.guard.extraGlobs': [sandbox.path('private.cfg')]
        }
    });
    await ide.openFile('use.ts');
    const session = await ide.newSession('Chat');
    const other = await new Workbench(await page.context().newPage()).load(ide.backend.url);
    await page.bringToFront();
    const texts = async (...calls) => {
        const before = model.turns.length;
        model.script(calls.map(([name, input]) => ideTool(name, input)));
        await session.send('Look');
        await expect.poll(() => model.turns.length, { timeout: 90_000 }).toBe(before + 2);
        await session.expectState('Ready');
        return model.turns.at(-1).toolResults;
    };
    const results = async (...calls) => (await texts(...calls)).map(text => JSON.parse(text));
    const at = (file, line) => ({ path: sandbox.path(file), line });

    await test.step('diagnostics of files that are not open', async () => {
        await expect.poll(() => results(['getDiagnostics', { path: join(second, 'far.ts') }], ['getDiagnostics', { path: 'square.ts' }]), { timeout: 120_000 })
            .toEqual([{ problems: [] }, { problems: [] }]);
        const [broken, text, all] = await results(['getDiagnostics', { path: 'old.ts' }], ['getDiagnostics', { path: 'notes.txt' }], ['getDiagnostics']);
        expect(broken).toEqual({ problems: [expect.objectContaining({ ...at('old.ts', 1), column: 14, severity: 'error', code: '2322' })] });
        expect(text.note).toMatch(/^Not checked.*No language service/);
        expect(all.checked).toEqual([sandbox.path('use.ts')]);
    });

    await test.step('navigation', async () => {
        const [definition, implementations, references, outside, outline, symbols] = await results(
            ['findDefinition', { path: 'use.ts', line: 2, symbol: 'shape.area' }],
            ['findImplementations', { path: 'shape.ts', line: 1, column: 18 }],
            ['findReferences', { path: 'shape.ts', line: 5, symbol: 'SIDES' }],
            ['findDefinition', { path: 'square.ts', line: 3, symbol: 'abs' }],
            ['getDocumentSymbols', { path: 'square.ts' }],
            ['findWorkspaceSymbols', { query: 'farNeedle' }]);
        expect(definition).toEqual({ locations: [{ ...at('shape.ts', 3), column: 5, text: 'area(): number;' }] });
        expect(implementations.locations).toMatchObject([at('square.ts', 2)]);
        expect(references.locations).toMatchObject([at('shape.ts', 5), at('use.ts', 1), at('use.ts', 2)]);
        expect(outside).toEqual({ locations: [], withheld: expect.stringContaining('outside the workspace') });
        expect(outline.symbols).toMatchObject([{ name: 'Square', kind: 'class', line: 2, endLine: 4 }, { name: 'area', kind: 'method', container: 'Square' }]);
        expect(symbols.symbols).toMatchObject([{ name: 'farNeedle()', kind: 'function', path: join(second, 'far.ts'), line: 1 }]);
        expect(await texts(
            ['getHover', { path: 'use.ts', line: 2, symbol: 'area' }],
            ['getHover', { path: 'use.ts', line: 1, symbol: 'area' }],
            ['findReferences', { path: 'use.ts', line: 99, symbol: 'area' }],
            ['getDocumentSymbols', { path: 'missing.ts' }],
            ['SearchInFiles', { query: '(', regex: true }]
        )).toEqual([/area\(\): number[^]*In square metres/, /Line 1 reads: import/, /ends at line 3/, /missing.ts does not exist/, /unclosed group/]
            .map(text => expect.stringMatching(text)));
        await expect(ide.tab(/\.ts/)).toHaveCount(1);
        await expect(session.prompt).toBeFocused();
    });

    await test.step('search', async () => {
        const [plain, exact, pattern, many, named, globbed] = await results(
            ['SearchInFiles', { query: 'needle' }],
            ['SearchInFiles', { query: 'needle (', caseSensitive: true }],
            ['SearchInFiles', { query: 'Need+le\\W', regex: true, filePattern: '*.ts' }],
            ['SearchInFiles', { query: 'hay' }],
            ['findFiles', { query: 'TSCONF' }],
            ['findFiles', { query: '*.txt' }]);
        expect(plain).toEqual({ matches: [{ ...at('notes.txt', 1), column: 3, text: 'é Needle (1)' }, expect.objectContaining({ path: join(second, 'far.ts') })] });
        expect(exact).toEqual({ matches: [] });
        expect(pattern.matches).toMatchObject([{ path: join(second, 'far.ts') }]);
        expect(many.matches.length + many.omitted).toBe(230);
        expect(named.files).toEqual([sandbox.path('tsconfig.json'), join(second, 'tsconfig.json')]);
        expect(globbed.files).toEqual([sandbox.path('notes.txt')]);
    });

    await test.step('the agent hears of the problems that it introduced', async () => {
        const start = model.turns.length;
        const heard = () => model.turns.slice(start).map(turn => turn.news).join('\n');
        await ide.turn(session, 'Edit', ide.edit('old.ts', '\'a\'', '1'), ide.edit('old.ts', 'true', '2'), ide.edit('shape.ts', 'SIDES', 'EDGES'));
        // On a slow machine the news comes with a later call.
        await expect.poll(async () => heard().includes('use.ts:1:17') || void await texts(['getWorkspaceFolders']), { timeout: 60_000 }).toBe(true);
        expect(heard().match(/\w+\.ts:\d+(?=:\d+ error)/g).sort()).toEqual(['old.ts:2', 'old.ts:3', 'use.ts:1']);
    });

    await test.step('the other window takes over, and then there is none', async () => {
        const call = (name, input) => callTool(ide.agents[0].mcp.mcpServers.theia, name, input);
        const hover = () => call('getHover', { path: 'shape.ts', line: 5, symbol: 'EDGES' });
        await page.goto('about:blank');
        await expect.poll(hover, { timeout: 90_000 }).toContain('const EDGES: 4');
        await other.page.goto('about:blank');
        await expect.poll(hover, { timeout: 45_000 }).toContain('No IDE window is open');
        const started = Date.now();
        expect(await call('getDiagnostics', { path: 'old.ts' })).toContain('No IDE window is open');
        expect(await call('RenameSymbol', { path: 'shape.ts', line: 5, symbol: 'EDGES', newName: 'SIDES' })).toContain('No IDE window is open');
        expect(await call('runTask', { label: 'any' })).toContain('No IDE window is open');
        expect(Date.now() - started).toBeLessThan(5000);
        expect(await call('SearchInFiles', { query: 'farNeedle' })).toContain('far.ts');
    });
});
