import { expect, test } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { REPOSITORY } from '../harness/sandbox';
import { Workbench } from '../harness/workbench';

test('the demo goes from the error to the accepted fix, and says that it is scripted', async ({ page }) => {
    const demo = spawn(process.execPath, ['--import', 'tsx', 'test/demo/demo.ts', '--port=0'], { cwd: REPOSITORY, env: { PATH: process.env.PATH } });
    try {
        const [banner] = await once(demo.stdout, 'data');
        const ide = await new Workbench(page).load(/http:[/\d.:]+\d/.exec(banner)[0]);
        await expect(page).toHaveTitle(/scripted model/);
        const session = await ide.newSession();
        await session.send('Please fix it');
        await session.button('Accept').click();
        await expect.poll(() => session.screen()).toContain('(Scripted model) Fixed');
        await expect(ide.editor).toContainText('Math.round');
    } finally {
        demo.kill();
        await once(demo, 'exit');
    }
});
