import { expect, test } from '../harness/fixtures';
import { Workbench } from '../harness/workbench';
import { ideTool } from '../model/reply';

const TOTAL = 'export function total(n: number) {\n    return n;\n}\n';
const CART = '\uFEFFimport { total } from \'./total\';\r\n\r\nexport const cart = total(1);\r\n';
const SHOP = 'import { total } from \'../my café/total\';\nexport const shop = total(2);\n';

test('refactorings of closed files in two roots and two windows are reviewed once, and written whole or not at all', async ({ ide, page, sandbox }) => {
    sandbox.write({ 'second/shop.ts': SHOP, 'both.code-workspace': { folders: [{ path: 'my café' }, { path: 'second' }] } }, sandbox.base);
    const session = await ide.chat({
        plugins: true,
        workspace: `${sandbox.base}/both.code-workspace`,
        settings: { 'security.workspace.trust.enabled': false, 'files.autoSave': 'off' },
        files: {
            'tsconfig.json': { compilerOptions: { lib: ['es5'], types: [] }, include: ['.', '../second'] },
            'total.ts': TOTAL,
            'picture.png': 'PNG\0\0\0\rIHDR',
            'cart.ts': CART,
            'messy.ts': 'import { cart } from \'./cart\';\nexport const   messy=1;\n',
            'typo.ts': 'const price = 1;\nexport const twice = prise * 2;\n'
        }
    });
    await new Workbench(await page.context().newPage()).load(ide.backend.url);
    await page.bringToFront();
    const call = async (name, input) => (await ide.turn(session, name, ideTool(name, input))).toolResults[0];
    const three = () => ['total.ts', 'cart.ts', '../second/shop.ts'].map(name => sandbox.read(name));
    const rename = { path: 'total.ts', line: 1, symbol: 'total', newName: 'sum' };

    // A service that is still starting says so, and is asked again.
    await expect.poll(() => call('ListQuickFixes', { path: 'typo.ts', line: 2 }), { timeout: 90_000 }).toContain('Change spelling to \'price\'');
    await expect(ide.tab('typo.ts')).toHaveCount(0);
    await expect(session.prompt).toBeFocused();
    expect(await call('RenameSymbol', { ...rename, line: 2 })).toContain('"total" is not on line 2');
    for (const name of ['openFile', 'getDiagnostics', 'FormatFile']) {
        expect(await call(name, { path: 'picture.png' })).toContain('picture.png is not a text file');
    }

    let finished = await ide.ask(session, 'rename', ideTool('RenameSymbol', rename));
    await expect(session.review).toContainText('Rename total to sum (3 files)');
    sandbox.write({ '../second/shop.ts': `${SHOP}// later\n` });
    await session.button('Accept').click();
    expect((await finished()).toolResults[0]).toContain('nothing was written');
    expect(three()).toEqual([TOTAL, CART, `${SHOP}// later\n`]);

    await ide.openFile('total.ts');
    await page.keyboard.press('Control+End');
    await page.keyboard.insertText('// typed');
    await ide.tab(/^(?!.*\.ts)/).last().click();
    finished = await ide.ask(session, 'rename', ideTool('RenameSymbol', rename));
    expect(await session.proposedText()).toMatch(/cart\.ts:1 [^]*sum\(1\)[^]*total\.ts:1 [^]*function sum[^]*shop\.ts:1 [^]*sum\(2\)/);
    await session.button('Accept').click();
    expect((await finished()).toolResults[0]).toContain('Changed:');
    const renamed = [`${TOTAL}// typed`, CART, `${SHOP}// later\n`].map(text => text.replace(/total(?!')/g, 'sum'));
    expect(three()).toEqual(renamed);

    finished = await ide.ask(session, 'move', ideTool('MoveFile', { source: 'total.ts', destination: 'lib/sum.ts' }));
    await expect(session.review).toContainText('Move total.ts to lib/sum.ts (2 files)');
    await session.button('Accept All').click();
    expect((await finished()).toolResults[0]).toContain('imports were updated: 2');
    expect(['lib/sum.ts', 'cart.ts', '../second/shop.ts'].map(name => sandbox.read(name))).toEqual(renamed.map(text => text.replace('/total', '/lib/sum')));
    await expect(ide.tab('sum.ts')).toHaveCount(1);
    await expect(ide.tab(/total\.ts|Untitled/)).toHaveCount(0);

    await ide.turn(session, 'tidy', ideTool('OrganizeImports', { path: 'messy.ts' }), ideTool('FormatFile', { path: 'messy.ts' }));
    expect(sandbox.read('messy.ts')).toBe('export const messy = 1;\n');
    expect(await call('FormatFile', { path: 'messy.ts' })).toContain('nothing to change');
    await expect.poll(() => call('ApplyQuickFix', { path: 'typo.ts', line: 2, title: 'Change spelling to \'price\'' }), { timeout: 60_000 }).toContain('Changed:');
    expect(sandbox.read('typo.ts')).toContain('twice = price');
});
