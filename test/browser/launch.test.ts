import { rmSync } from 'node:fs';
import { findExecutable } from '../../claude-theia/src/node/process/find-executable';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { descendants } from '../harness/processes';
import { CLAUDE } from '../harness/sandbox';

test('finding and starting the CLI', async ({ ide, sandbox }) => {
    const PATH = `${sandbox.home}/bin:/bin`;
    await ide.start({ settings: { 'claude.executablePath': ' "~/my tools/claude" ' }, env: { PATH } });
    const { session } = ide;
    const panel = session.root.getByRole('alert');

    await test.step('a missing CLI, an early exit and silence each show the cause, the command and what to do', async () => {
        await ide.newSession('Terminal', 'Failed');
        await expect(panel).toContainText(/does not name a program.*my tools\/claude.*npm install -g/);

        const restartWith = async script => {
            sandbox.write({ 'my tools/claude': `#!/bin/sh\n${script}` }, sandbox.home);
            await session.button('Restart').click();
        };
        await restartWith('echo "no licence here"; exit 3');
        await expect(panel).toContainText(/exited with code 3.*no licence here.*--permission-mode default.*in a terminal/);
        await checkLook(ide, 'launch-failed');
        await ide.changeSettings({ 'claude.hangTimeoutSeconds': 1 });
        await restartWith('exec sleep 9876');
        await expect(panel).toContainText('printed nothing for 1 s');
        await expect.poll(() => descendants(ide.backend.process.pid).filter(({ command }) => command.includes('9876'))).toEqual([]);

        await ide.changeSettings({ 'claude.hangTimeoutSeconds': 60 });
        await restartWith(`exec '${CLAUDE}' "$@"`);
        await session.expectState('Ready');
        await session.send('/exit');
        await session.expectState('Stopped');
    });

    await test.step('a CLI too old to block a call when our hook fails is ended', async () => {
        sandbox.write({
            cli: `#!${process.execPath}
                const { statusLine } = require(process.argv[process.argv.indexOf('--settings') + 1]);
                require('node:child_process').execSync(statusLine.command, { input: '{"version":"2.0.9","model":{"display_name":"Old"}}' });
                process.stdin.resume();`
        }, sandbox.home);
        await ide.changeSettings({ 'claude.executablePath': '~/cli' });
        await ide.newSession('Terminal', 'Failed');
        await expect(panel).toContainText('2.0.9 is too old');
    });

    await test.step('the CLI is looked for on PATH, then in the usual places', async () => {
        sandbox.write({ 'bin/claude': '#!/bin/sh\necho from PATH; exit 1', '.local/bin/claude': '#!/bin/sh\necho from home; exit 1' }, sandbox.home);
        await ide.changeSettings({ 'claude.executablePath': '' });
        await ide.newSession('Terminal', 'Failed');
        await expect(panel).toContainText('from PATH');
        rmSync(`${sandbox.home}/bin/claude`);
        await session.button('Restart').click();
        await expect(panel).toContainText('from home');
    });

    await test.step('with no other CLI on the machine, the application\'s own is used', async step => {
        rmSync(`${sandbox.home}/.local/bin/claude`);
        const found = await findExecutable('claude', { HOME: sandbox.home, PATH });
        step.skip(!!found, `${found} would be found first, and tests run no CLI but the repository's.`);
        await ide.newSession();
        expect(ide.agents[0].command).toContain(CLAUDE);
    });
});
