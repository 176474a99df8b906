import { once } from 'node:events';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { ideTool, tool } from '../model/reply';

test('settings and Diagnose', async ({ ide, page, sandbox }) => {
    const squatter = createServer().listen(0, '127.0.0.1');
    await once(squatter, 'listening');
    const { port } = squatter.address() as AddressInfo;
    await ide.start({ files: { 'token.txt': 'scripted-token\n' }, settings: {
        'claude.gateway.port': port, 'claude.ideTools.enabled': false, 'claude.dock.session': 'right', 'claude.diffInSeparateTab': true, 'claude.dock.diff': 'bottom',
        'security.workspace.trust.startupPrompt': 'never'
    } });

    await test.step('docks, the port and the tool switch take effect, and Diagnose names a port that is taken', async () => {
        await ide.command('Claude: Diagnose');
        await expect(page.locator('.claude-checks li')).toHaveText([/^Claude Code .*claude/, /^Version 2\.1/, 'Hooks They run.', /Gateway Port \d+ cannot be used/,
            /^Trust .*café$/, /^Secret/]);
        await expect(page.locator('.claude-checks').getByRole('img', { name: 'Failed' })).toHaveCount(1);
        await checkLook(ide, 'diagnose', '.claude-dialog');
        await page.keyboard.press('Escape');

        const session = await ide.newSession('Terminal', 'Failed');
        await expect(page.locator('#theia-right-side-panel .claude-session')).toContainText('claude.gateway.port');
        await once(squatter.close(), 'close');
        await session.button('Restart').click();
        await session.expectState('Ready');
        expect(JSON.stringify(ide.agents[0].settings.hooks)).toContain(`127.0.0.1:${port}/`);
        const finished = await ide.ask(session, 'write', ide.write('a.txt', 'a\n'));
        await page.locator('#theia-bottom-content-panel').getByRole('button', { name: 'Accept', exact: true }).click();
        expect(JSON.stringify((await finished()).body.tools)).not.toContain('mcp__theia');
    });

    await test.step('debug mode logs the terminal, hooks and MCP, and masks secrets', async () => {
        await ide.changeSettings({ 'claude.debug': true, 'claude.ideTools.enabled': true, 'claude.gateway.port': 0 });
        const session = await ide.newSession();
        await ide.turn(session, 'go', ideTool('getWorkspaceFolders'), tool('Bash', { command: 'cat token.txt' }));
        const log = () => page.evaluate<string>(`theia.container.get([...theia.container._bindingDictionary._map.keys()].find(key => key.prototype?.createModelReference))
            .models.find(({ uri }) => uri === 'output:/Claude').getText()`);
        await expect.poll(log).toMatch(/terminal "\\u001b[^]*mcp < .*getWorkspaceFolders[^]*mcp > .*café[^]*hook < .*PostToolUse.*••••/);
        expect(await log()).not.toContain('scripted-token');
    });

    await test.step('Diagnose says what to fix when hooks are off and the folder is not trusted', async () => {
        await ide.changeSettings({ ...sandbox.wrapCli('set -- "$@" --bare'), 'security.workspace.trust.trustedFolders': [] });
        await ide.command('Claude: Diagnose');
        await expect(page.locator('.claude-checks li', { has: page.getByRole('img', { name: 'Failed' }) })).toHaveText([/^Hooks .*--bare/, /^Trust .*Trust Folder and Start/]);
    });
});
