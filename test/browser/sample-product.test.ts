import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildApp } from '../harness/build-app';
import { expect, test } from '../harness/fixtures';
import { REPOSITORY } from '../harness/sandbox';
import { ideTool } from '../model/reply';

const SAMPLE = join(REPOSITORY, 'test/sample-product');

test('the sample product adds a tool, a policy, a row, a command and its own label', async ({ ide, model, page, sandbox }) => {
    const installed = join(REPOSITORY, '.cache/sample-app/node_modules/roastery');
    execFileSync(process.execPath, [join(REPOSITORY, 'node_modules/typescript/bin/tsc'), '-p', SAMPLE, '--outDir', join(installed, 'lib')], { stdio: 'inherit' });
    cpSync(join(SAMPLE, 'package.json'), join(installed, 'package.json'));
    await ide.start({ app: buildApp('sample-app', { roastery: '1.0.0' }) });
    await expect(page.locator('#theia-statusBar')).toContainText('Barista');

    model.script(ideTool('brewRatio', { millilitres: 480 }), ide.write('house.recipe', 'new\n'), ide.write('notes.txt', 'bloom\n'));
    await ide.command('Plan a Brew');
    const { session } = ide;
    await expect(session.rows('tool').first()).toHaveText('Weigh out 30 g.');
    await expect(session.proposed).toContainText('bloom');
    await expect(session.root.locator('.claude-review')).toHaveCount(0);
    await session.review.getByRole('button', { name: 'Accept', exact: true }).click();
    await expect(session.rows('text')).toHaveText('Done.');
    expect(model.turns[0].news).toContain('Plan a brew for two.');
    expect(model.turns[2].toolResults[0]).toContain('Recipes are sealed.');
    expect(sandbox.list()).toEqual(['notes.txt']);
    await ide.command('Barista: Manage Sessions');
});

test('the builders\' guide is the sample, which stays under 100 lines', () => {
    const files = ['package.json', 'src/backend.ts', 'src/frontend.tsx', 'src/preload.ts'].map(name => readFileSync(join(SAMPLE, name), 'utf8'));
    files.forEach(text => expect(readFileSync(join(REPOSITORY, 'docs/builders.md'), 'utf8')).toContain(text));
    expect(files.join('').split('\n').length).toBeLessThan(100);
});
