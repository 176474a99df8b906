import { readFileSync } from 'node:fs';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { tool } from '../model/reply';

const numbered = (count: number, word = 'line') => Array.from({ length: count }, (_, line) => `${word} ${line}\n`).join('');

test('a review holds for files that change, unsaved typing, hunks, notebooks and huge changes', async ({ ide, page, sandbox }) => {
    await ide.start({ files: { 'a.txt': 'one\r\ntwo\r\n' }, settings: { 'files.autoSave': 'off' } });
    await ide.openFile('a.txt');
    const session = await ide.newSession('Chat');

    await test.step('unsaved typing is part of the review, and survives each kind of write', async () => {
        const type = async (text: string) => {
            await ide.editor.locator('.view-lines').click();
            await page.keyboard.press('Control+End');
            await page.keyboard.type(text);
        };
        await type('typed');
        const finished = await ide.ask(session, 'edit', ide.edit('a.txt', 'one', 'uno'));
        expect(await session.proposedText()).toBe('uno\ntwo\ntyped');
        expect(sandbox.read('a.txt')).toBe('one\r\ntwo\r\n');
        await type(' more');
        await session.button('Accept All').click();
        await expect(session.proposed).toContainText('typed more');
        await session.button('Accept').click();
        await finished();
        expect(sandbox.read('a.txt')).toBe('uno\r\ntwo\r\ntyped more');

        await expect(ide.editor).toContainText('uno');
        await type('!');
        expect((await ide.turn(session, 'rewrite', ide.write('a.txt', 'gone\n'))).toolResults[0]).toContain('unsaved changes');
        await ide.turn(session, 'edit', ide.edit('a.txt', 'two', 'dos'));
        expect(sandbox.read('a.txt')).toBe('uno\r\ndos\r\ntyped more!');
        await expect(ide.editor).toContainText(/dos.*more!/);
        await ide.closeTab('a.txt');
        await session.mode.selectOption('default');
        await expect(session.root.locator('[data-mode=default]')).toBeVisible();
    });

    await test.step('a file that changes during the review is never overwritten', async () => {
        sandbox.write({ 'b.txt': numbered(9), 'legacy.txt': Buffer.from('caf\xe9\n', 'latin1') });
        let finished = await ide.ask(session, 'edit', ide.edit('b.txt', 'line 4', 'agent'));
        await session.typeInProposal('mine\n');
        sandbox.write({ 'b.txt': numbered(9).replace('line 0', 'shell') });
        await session.button('Accept').click();
        await expect(session.review).toContainText('The file changed while you reviewed it');
        await session.button('Accept').click();
        expect((await finished()).news).toContain('+mine');
        const merged = `${numbered(9).replace('line 0', 'shell').replace('line 4', 'agent')}mine\n`;
        expect(sandbox.read('b.txt')).toBe(merged);

        for (const [call, cause] of [[ide.write('b.txt', 'all new\n'), 'changed while'], [ide.edit('b.txt', 'line 7', 'x'), 'no longer holds']] as const) {
            sandbox.write({ 'b.txt': merged });
            finished = await ide.ask(session, 'again', tool('Read', { file_path: sandbox.path('b.txt') }), call);
            await expect(session.proposed).toBeVisible();
            sandbox.write({ 'b.txt': 'someone else\n' });
            await session.button('Accept').click();
            expect((await finished()).toolResults[0]).toContain(cause);
            expect(sandbox.read('b.txt')).toBe('someone else\n');
        }

        expect((await ide.turn(session, 'legacy', ide.write('legacy.txt', 'x\n'))).toolResults[0]).toContain('UTF-8');
        expect(readFileSync(sandbox.path('legacy.txt'), 'latin1')).toBe('caf\xe9\n');
    });

    await test.step('one hunk can be left out, and the agent hears which', async () => {
        sandbox.write({ 'c.txt': numbered(12) });
        const finished = await ide.ask(session, 'edit', ide.write('c.txt', numbered(12).replace('line 1\n', 'first\n').replace('line 9\n', 'second\nand more\n')));
        await expect(session.review.locator('.line-insert').first()).toBeAttached();
        await session.button('Next Change').press('Enter');
        await session.button('Leave Out This Change').press('Enter');
        await expect(session.proposed).not.toContainText('second');
        await session.button('Accept').click();
        expect((await finished()).news).toContain('-second\n-and more\n+line 9');
        expect(sandbox.read('c.txt')).toBe(numbered(12).replace('line 1\n', 'first\n'));
    });

    await test.step('a notebook shows as cells, and keeps its layout and numbers outside the changed one', async () => {
        const cell = (id, source, extra = '') =>
            `    {\n      "cell_type": "code",\n      "id": "${id}",\n      "source": [\n        "${source}"\n      ],\n      "metadata": {${extra}},
      "outputs": [],\n      "execution_count": null\n    }`;
        const book = source => `{\n  "cells": [\n${cell('a', 'x = 1', '"scale": 1.0, "seed": 12345678901234567890')},\n${cell('b', source)}\n  ],
  "metadata": {},\n  "nbformat": 4,\n  "nbformat_minor": 5\n}\n`.replaceAll('\n', '\r\n');
        sandbox.write({ 'n.ipynb': book('y = 1') });
        const notebook_path = sandbox.path('n.ipynb');
        let finished = await ide.ask(session, 'cell', tool('Read', { file_path: notebook_path }), tool('NotebookEdit', { notebook_path, cell_id: 'b', new_source: 'y = 2' }));
        expect(await session.proposedText()).toBe('y = 2');
        await session.button('Accept').click();
        await finished();
        expect(sandbox.read('n.ipynb')).toBe(book('y = 2'));

        finished = await ide.ask(session, 'new', ide.write('m.ipynb', book('z = 3\\nprint(z)')));
        expect(await session.proposedText()).toContain('# %% [code]\nz = 3\nprint(z)\n');
        await session.button('Accept').click();
        await finished();
        expect(sandbox.read('m.ipynb')).toBe(book('z = 3\\nprint(z)'));
    });

    await test.step('a binary or huge change is a summary until it is asked for, and the IDE stays usable', async () => {
        sandbox.write({ 'big.txt': numbered(800_000, 'a') });
        let finished = await ide.ask(session, 'binary', ide.write('blob.bin', 'a\0b'));
        await expect(session.review).toContainText('A binary change, from 0 lines, 0 bytes to 1 line, 3 bytes.');
        await checkLook(ide, 'summary');
        await session.button('Accept').click();
        await finished();
        expect(sandbox.read('blob.bin')).toBe('a\0b');

        finished = await ide.ask(session, 'huge', ide.write('big.txt', numbered(800_000, 'b')));
        await expect(session.review).toContainText('A very large change, from 800,000 lines');
        await expect(session.proposed).toHaveCount(0);
        await session.button('Show Diff').click();
        await expect(session.proposed).toContainText('b 1');
        await session.prompt.focus();
        await page.keyboard.type('still here');
        await expect(session.prompt).toHaveValue('still here');
        await session.button('Decline').click();
        await finished();
        expect(sandbox.read('big.txt').startsWith('a 0\n')).toBe(true);
    });
});
