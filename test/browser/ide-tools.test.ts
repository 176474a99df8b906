import { expect, test } from '../harness/fixtures';
import { ideTool } from '../model/reply';

test('the editor tools work, and only saving asks', async ({ ide, page, sandbox }) => {
    await ide.start({ files: { 'a.txt': 'a\n', 'b é#%.txt': 'b\n' }, settings: { 'files.autoSave': 'off' } });
    await ide.openFile('a.txt');
    await page.keyboard.type('typed ');
    const session = await ide.newSession();
    const call = async (name, input?) => (await ide.turn(session, name, ideTool(name, input))).toolResults[0];

    expect(JSON.parse(await call('getWorkspaceFolders'))).toEqual([{ name: 'my café', path: sandbox.project }]);
    expect(await call('openFile', { path: 'b é#%.txt' })).toBe('Opened.');
    await expect(ide.tab('b é#%.txt')).toBeVisible();
    await expect(session.prompt).toBeFocused();
    expect(JSON.parse(await call('getOpenEditors'))).toMatchObject([{ path: sandbox.path('a.txt'), dirty: true }, { path: sandbox.path('b é#%.txt'), dirty: false }]);
    expect(JSON.parse(await call('checkDocumentDirty', { path: 'a.txt' }))).toEqual({ open: true, dirty: true });
    expect(await call('close_tab', { path: 'a.txt' })).toContain('has unsaved changes');
    expect(await call('close_tab', { path: sandbox.path('b é#%.txt') })).toBe('Closed.');
    await expect(ide.tab('b é#%.txt')).toHaveCount(0);
    expect(await call('openFile', { path: 'missing.txt' })).toContain('no such file');

    const finished = await ide.ask(session, 'save', ideTool('saveDocument', { path: 'a.txt' }));
    await expect(page.getByRole('region', { name: 'Use saveDocument' })).toContainText(sandbox.path('a.txt'));
    expect(sandbox.read('a.txt')).toBe('a\n');
    await session.button('Accept').click();
    expect((await finished()).toolResults[0]).toBe('Saved.');
    expect(sandbox.read('a.txt')).toBe('typed a\n');
});
