import { rgPath } from '@vscode/ripgrep';
import { spawnSync } from 'node:child_process';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';

interface Call {
    input?: object;
    /** Part of a right answer, so that a quick failure is never timed. */
    answer: string;
    /** Makes the call possible, and is not timed. What it gives is added to the input. */
    before?(round: number): Promise<object | void> | object | void;
    /** It raises an approval, which is a round trip of its own. */
    asks?: boolean;
    /** The job outside the window, done without the IDE. */
    bare?(): unknown;
}

const SYMBOL = { path: 'src/use.ts', line: 2, symbol: 'area' };
const TYPO = 'const price = 1;\nexport const twice = prise * 2;\n';

/** A call of every tool. `own` and `peer` call tools as two sessions. */
export async function toolCalls({ sandbox, own, peer }): Promise<Record<string, Call>> {
    const result = async (reply: Promise<string>) => JSON.parse(JSON.parse(await reply).result.content[0].text);
    const run = (program: string, ...args: string[]) => spawnSync(program, args, { cwd: sandbox.project });
    const ripgrep = (...args: string[]) => () => run(rgPath, '--no-config', '--hidden', '--no-require-git', '--glob=!.git', ...args, '.');
    const write = (name: string, text: string) => () => sandbox.write({ [name]: text });
    const scratch = sandbox.path('../scratch');
    const read = () => readFile(sandbox.path('notes.md'));
    const rewrite = async () => writeFile(scratch, await read());
    const edit = { answer: 'Changed:', bare: rewrite };
    const text = (round: number) => ({ path: 'plain.txt', content: `${round} ${performance.now()}\n` });
    const sessions = await result(own('ListAiSessions'));
    const [me, other] = [true, undefined].map(you => sessions.find(one => one.you === you).id);
    const mail = async () => ({ id: (await result(peer('SendAiMessage', { to: me, subject: 'Task', body: 'Do it' }))).id });
    const source = (name: string, content: string) => (round: number) => {
        sandbox.write({ [`src/${name}${round}.ts`]: content });
        return { path: `src/${name}${round}.ts` };
    };
    return {
        getWorkspaceFolders: { answer: 'my café' },
        getOpenEditors: { answer: 'use.ts' },
        getCurrentSelection: { answer: 'use.ts' },
        checkDocumentDirty: { input: { path: 'src/use.ts' }, answer: 'dirty' },
        saveDocument: { input: { path: 'src/use.ts' }, answer: 'Saved' },
        getDiagnostics: { input: { path: 'src/square.ts' }, answer: '2322' },
        findDefinition: { input: SYMBOL, answer: 'shape.ts' },
        findImplementations: { input: SYMBOL, answer: 'square.ts' },
        findReferences: { input: SYMBOL, answer: 'square.ts' },
        getHover: { input: SYMBOL, answer: 'number' },
        getDocumentSymbols: { input: { path: 'src/square.ts' }, answer: 'Square' },
        findWorkspaceSymbols: { input: { query: 'Square' }, answer: 'square.ts' },
        SearchInFiles: { input: { query: 'implements' }, answer: 'square.ts', bare: ripgrep('--ignore-case', '--fixed-strings', 'implements') },
        findFiles: { input: { query: 'square*' }, answer: 'square.ts', bare: ripgrep('--files', '--iglob=square*') },
        ListAiSessions: { answer: 'mailDelivery' },
        SendAiMessage: { input: { to: other, subject: 'Task', body: 'Do it' }, answer: 'mailDelivery' },
        ReadAiMessage: { before: mail, answer: 'Do it' },
        ListAiMessages: { answer: 'Task' },
        DeleteAiMessage: { before: mail, answer: 'Deleted' },
        ReadFile: { input: { path: 'src/use.ts' }, answer: 'measure', bare: read },
        WriteFile: { ...edit, before: text },
        SaveFile: { ...edit, before: text },
        permission_prompt: { ...edit, before: text, asks: true },
        ApplyEdit: { ...edit, input: { path: 'plain.txt', edits: [{ old_string: 'a', new_string: 'b' }] }, before: write('plain.txt', 'a\n') },
        CopyFile: { before: round => ({ source: 'plain.txt', destination: `copy${round}.txt` }), answer: 'Copied', bare: rewrite },
        MoveFile: { before: round => ({ source: `copy${round}.txt`, destination: `moved${round}.txt` }), answer: 'Moved', bare: () => rename(scratch, scratch) },
        DeleteFile: { before: round => rewrite().then(() => ({ path: `moved${round}.txt` })), answer: 'Deleted', bare: () => rm(scratch) },
        RenameSymbol: { ...edit, input: { line: 1, symbol: 'first', newName: 'second' }, before: source('rename', 'export const first = 1;\n') },
        FormatFile: { ...edit, before: source('format', 'export const   messy=1;\n') },
        OrganizeImports: { ...edit, before: source('imports', 'import { Shape } from \'./shape\';\nexport const tidy = 1;\n') },
        ListQuickFixes: { input: { line: 2 }, before: source('typo', TYPO), answer: 'Change spelling' },
        ApplyQuickFix: { ...edit, input: { line: 2, title: 'Change spelling to \'price\'' }, before: source('fix', TYPO) },
        listTasks: { answer: 'pass' },
        runTask: { asks: true, input: { label: 'pass' }, answer: 'exitCode\\":0', bare: () => run('bash', '-c', 'true') },
        listTerminals: { answer: 'pass' },
        readTerminal: { asks: true, before: async () => ({ terminal: (await result(own('listTerminals')))[0].id }), answer: '' },
        openFile: { input: { path: 'src/use.ts' }, answer: 'Opened' },
        close_tab: { input: { path: 'notes.md' }, answer: 'Closed', before: async () => void await own('openFile', { path: 'notes.md' }) },
        openDiff: {
            input: { path: 'notes.md' }, answer: 'Shown', before: write('notes.md', '# Changed\n'),
            bare: () => [run('git', 'ls-tree', 'HEAD', 'notes.md'), run('git', 'cat-file', 'blob', 'HEAD:notes.md')]
        },
        closeAllDiffTabs: { answer: 'Closed' },
        show_markdown: { input: { content: '# Notes' }, answer: '' },
        show_markdown_file: { input: { path: 'notes.md' }, answer: '' }
    };
}
