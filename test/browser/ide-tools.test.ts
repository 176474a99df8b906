import { existsSync } from 'node:fs';
import { expect, test } from '../harness/fixtures';
import { ideTool } from '../model/reply';

test('the editor and file tools', async ({ ide, page, sandbox }) => {
    await ide.start({ files: { 'a.txt': 'a\n', 'b é#%.txt': 'b\n', 'n.txt': 'one\r\ntwo\r\n', 'box/b.txt': 'b\n' }, settings: { 'files.autoSave': 'off' } });
    const { session } = ide;
    const call = async (name, input?) => (await ide.turn(session, name, ideTool(name, input))).toolResults[0];

    await test.step('the editor tools work, and only saving asks', async () => {
        await ide.openFile('a.txt');
        await page.keyboard.type('typed ');
        await ide.newSession();

        expect(JSON.parse(await call('getWorkspaceFolders'))).toEqual([{ name: 'my café', path: sandbox.project }]);
        expect(await call('openFile', { path: 'b é#%.txt' })).toBe('Opened.');
        await expect(ide.tab('b é#%.txt')).toBeVisible();
        await expect(session.prompt).toBeFocused();
        expect(JSON.parse(await call('getOpenEditors'))).toMatchObject([{ path: sandbox.path('a.txt'), dirty: true }, { path: sandbox.path('b é#%.txt'), dirty: false }]);
        expect(JSON.parse(await call('checkDocumentDirty', { path: 'a.txt' }))).toEqual({ open: true, dirty: true });
        expect(await call('close_tab', { path: 'a.txt' })).toContain('has unsaved changes');
        expect(await call('close_tab', { path: sandbox.path('b é#%.txt') })).toBe('Closed.');
        await expect(ide.tab('b é#%.txt')).toHaveCount(0);
        expect(await call('openFile', { path: 'missing.txt' })).toContain('missing.txt does not exist');

        const finished = await ide.ask(session, 'save', ideTool('saveDocument', { path: 'a.txt' }));
        await expect(page.getByRole('region', { name: 'Use saveDocument' })).toContainText(sandbox.path('a.txt'));
        expect(sandbox.read('a.txt')).toBe('a\n');
        await session.button('Accept').click();
        expect((await finished()).toolResults[0]).toBe('Saved.');
        expect(sandbox.read('a.txt')).toBe('typed a\n');
    });

    await test.step('the file tools ask once, keep unsaved typing and never overwrite', async () => {
        await ide.openFile('n.txt');
        await page.keyboard.type('typed ');
        await ide.newSession('Chat');
        const answer = async (name, input, title, button) => {
            const finished = await ide.ask(session, name, ideTool(name, input));
            await expect(page.getByRole('region', { name: title }).first()).toBeVisible();
            await session.button(button).click();
            return (await finished()).toolResults[0];
        };

        expect(await call('ReadFile', { path: 'n.txt', limit: 1 })).toContain('[With unsaved changes]\n1\ttyped one\n[1 more lines. Go on with offset 2.]');
        expect(await call('WriteFile', { path: 'n.txt', content: 'x' })).toContain('unsaved changes');
        expect(await call('DeleteFile', { path: 'n.txt' })).toContain('unsaved changes');
        expect(await call('CopyFile', { source: 'n.txt', destination: 'box/b.txt' })).toContain('exists already');
        expect(await call('ApplyEdit', { path: 'n.txt', edits: [{ old_string: 'o', new_string: '0' }] })).toContain('2 times');
        expect(await answer('ApplyEdit', { path: 'n.txt', edits: [{ old_string: 'two', new_string: '2\n$&' }] }, 'Edit n.txt', 'Accept')).toContain('Changed:');
        expect(sandbox.read('n.txt')).toBe('typed one\r\n2\r\n$&\r\n');

        expect(await answer('DeleteFile', { path: 'box', recursive: true }, 'Delete box permanently', 'Decline')).toContain('declined');
        expect(await answer('CopyFile', { source: 'box', destination: 'copy' }, 'Copy box to copy', 'Accept All')).toContain('Copied.');
        await ide.turn(session, 'unasked', ideTool('MoveFile', { source: 'copy', destination: 'deep/moved' }), ideTool('DeleteFile', { path: 'box', recursive: true }),
            ideTool('WriteFile', { path: 'new/c.txt', content: 'c' }), ideTool('SaveFile', { path: 'new/c.txt', content: 'saved' }));
        expect(sandbox.list()).toEqual(['a.txt', 'b é#%.txt', 'deep', 'deep/moved', 'deep/moved/b.txt', 'n.txt', 'new', 'new/c.txt']);
        expect(sandbox.read('new/c.txt')).toBe('saved');

        expect(await answer('permission_prompt', { path: 'd.txt', content: 'd\n' }, 'Create d.txt', 'Accept')).toContain('Changed:');
        expect(sandbox.read('d.txt')).toBe('d\n');
        expect(await answer('MoveFile', { source: 'd.txt', destination: '../d.txt' }, 'Move d.txt', 'Decline')).toContain('declined');
        expect(existsSync(sandbox.path('../d.txt'))).toBe(false);
    });
});
