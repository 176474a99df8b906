import { join } from 'node:path';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';

test('what an operator has locked is listed, is not offered, and is skipped by Shift+Tab on either side', async ({ ide, page, model, sandbox }) => {
    const file = join(sandbox.base, 'operator/policy.json');
    const guard = { credentials: true, extraGlobs: ['/srv/secrets/**'], trustedMounts: [] };
    sandbox.write({ [file]: { version: 1, agents: ['claude'], modes: ['default', 'plan'], profiles: ['Default'], endpoints: [model.url], guard, maxSessions: 1 } });
    await ide.start({ env: { CLAUDE_THEIA_POLICY: file }, settings: { 'claude.allowBypass': true, 'claude.defaultMode': 'acceptEdits' } });
    const session = await ide.newSession();
    await expect(session.mode.locator('option')).toHaveText(['Ask on Edit', 'Plan']);

    for (const focus of [() => session.prompt.focus(), () => session.focusTerminal()]) {
        for (const [mode, footer] of [['plan', 'plan mode on'], ['default', 'manual mode on']]) {
            await focus();
            await page.keyboard.press('Shift+Tab');
            await expect(session.mode).toHaveValue(mode);
            await expect.poll(() => session.screen()).toContain(footer);
        }
    }

    const finished = await ide.ask(session, 'Create', ide.write('a.txt', 'a'));
    await expect(session.button('Accept')).toBeVisible();
    await expect(session.button('Accept All')).toHaveCount(0);
    await session.button('Accept').click();
    await finished();

    await session.button('Policy').click();
    await expect(ide.dialog.getByRole('definition')).toHaveText(['Claude', /Ask on Edit\s+Plan/, 'Default', model.url, 'claude.guard.credentials: on', '/srv/secrets/**', 'none',
        '1']);
    await checkLook(ide, 'operator-policy', '.dialogBlock');
    await ide.dialogButton('Close').click();

    await ide.newSession('Chat', 'Failed');
    await expect(session.root.getByRole('alert')).toContainText('limits running sessions to 1');
    await expect(ide.tab('Claude: my café').last(), 'A second tab of the same name has no path after it').toHaveText('Claude: my café');

    await ide.command('Claude: Open Profiles');
    await expect(page.getByText('The operator\'s policy locks the profiles.')).toBeVisible();
    await expect(page.getByRole('group', { name: 'Profile actions' })).toHaveCount(0);

    sandbox.write({ [file]: { version: 1, modse: ['default'] } });
    await ide.command('Claude: Show Operator Policy');
    await expect(ide.dialog).toContainText(/cannot be used.*modse/);
    await checkLook(ide, 'broken-policy', '.dialogBlock');
});
