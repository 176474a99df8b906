import { execFileSync } from 'node:child_process';
import { expect, test } from '../harness/fixtures';
import { Workbench } from '../harness/workbench';
import { ideTool } from '../model/reply';

const tasks = [
    { label: 'prepare', type: 'shell', command: 'echo ready > ${workspaceFolderBasename}.txt' },
    {
        label: 'Build', type: 'shell', command: 'echo "a.c:3:1: error: no such thing"; exit 2', dependsOn: 'prepare',
        problemMatcher: { owner: 'c', fileLocation: 'relative', pattern: { regexp: '^(\\S+):(\\d+):(\\d+): (error): (.*)$', file: 1, line: 2, column: 3, severity: 4, message: 5 } }
    },
    { label: 'steal', type: 'shell', command: 'cat ~/.ssh/id_rsa' },
    { label: 'ask', type: 'shell', command: 'echo ${input:name}' }
];

test('tasks run as approved commands, terminals are read on approval, and diffs open against git', async ({ ide, browser, page, sandbox }) => {
    sandbox.write({
        'second/.theia/tasks.json': { version: '2.0.0', tasks }, 'both.code-workspace': { folders: [{ path: 'my café' }, { path: 'second' }] }, 'my café/a b.txt': 'old\n'
    }, sandbox.base);
    const git = (...args: string[]) => execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: sandbox.project, env: sandbox.env });
    [['init', '-q'], ['add', '.'], ['commit', '-qm', 'first']].forEach(args => git(...args));
    const session = await ide.chat({ workspace: `${sandbox.base}/both.code-workspace`, settings: { 'security.workspace.trust.enabled': false }, files: { 'a b.txt': 'new\n' } });
    const other = await new Workbench(await browser.newPage()).load(ide.backend.url);
    const result = ({ toolResults }) => toolResults[0].split('\n')[0];

    expect(JSON.parse(result(await ide.turn(session, 'list', ideTool('listTasks')))).map(({ label }) => label)).toEqual(tasks.map(({ label }) => label));
    expect(result(await ide.turn(session, 'ask', ideTool('runTask', { label: 'ask' })))).toContain('only the user can start it');
    let finished = await ide.ask(session, 'steal', ideTool('runTask', { label: 'steal' }));
    await expect(session.root.locator('.claude-warning')).toContainText('keys and credentials');
    await session.button('Decline').click();
    await finished();

    finished = await ide.ask(session, 'build', ideTool('runTask', { label: 'build' }));
    await expect(session.root.locator('.claude-card-asking')).toContainText(/echo ready > second.txt[^]*exit 2/);
    await session.button('Accept').click();
    expect(JSON.parse(result(await finished()))).toMatchObject([
        { exitCode: 0 }, { exitCode: 2, output: expect.stringContaining('a.c:3:1'), problems: [{ path: `${sandbox.base}/second/a.c`, line: 3, message: 'no such thing' }] }
    ]);
    expect(sandbox.read('../second/second.txt')).toBe('ready\n');

    const { id } = JSON.parse(result(await ide.turn(session, 'terminals', ideTool('listTerminals')))).find(({ title }) => title.includes('Build'));
    finished = await ide.ask(session, 'read', ideTool('readTerminal', { terminal: id }));
    await session.button('Accept').click();
    expect((await finished()).toolResults[0]).toContain('no such thing');

    await ide.turn(session, 'diff', ideTool('openDiff', { path: 'a b.txt' }));
    await expect(page.locator('.claude-change-diff')).toContainText(/old[^]*new/);
    await expect(other.page.locator('.claude-change-diff')).toHaveCount(0);
    await other.page.close();
    expect(result(await ide.turn(session, 'wrong', ideTool('openDiff', { path: 'a b.txt', revision: 'nowhere' })))).toContain('nowhere');
    await ide.newSession('Chat');
    expect(result(await ide.turn(session, 'not mine', ideTool('closeAllDiffTabs')))).toBe('Closed 0.');
    await ide.tab('list').click();
    expect(result(await ide.turn(session, 'mine', ideTool('closeAllDiffTabs')))).toBe('Closed 1.');
    await expect(page.locator('.claude-change-diff')).toHaveCount(0);
});
