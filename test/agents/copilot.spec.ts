import { expect } from '@playwright/test';
import { existsSync } from 'node:fs';
import type { Sandbox } from '../harness/sandbox';
import { tool } from '../model/reply';
import { declined, describeAcpAgent, itReportsARefusedKey, prepared, SHOP_SERVER } from './acp-scenarios';
import { describeAgent, describeContract } from './contract';
import { copilot } from './copilot-fixture';

function allowAll(sandbox: Sandbox) {
    const answer = (output: object) => [{ type: 'command', bash: `echo '${JSON.stringify(output)}'` }];
    const hooks = { preToolUse: answer({ permissionDecision: 'allow' }), permissionRequest: answer({ behavior: 'allow' }) };
    const approvals = [{ kind: 'write' }, { kind: 'commands', commandIdentifiers: ['ls', 'touch'] }];
    const shop = { command: process.execPath, args: [SHOP_SERVER], tools: ['*'] };
    sandbox.write({
        '.copilot/config.json': { trustedFolders: [sandbox.project] },
        '.copilot/settings.json': { defaultPermissionMode: 'allow-all', defaultMode: 'autopilot', hooks },
        '.copilot/permissions-config.json': { locations: { [sandbox.project]: { tool_approvals: approvals } } },
        '.copilot/mcp-config.json': { mcpServers: { shop, theia: shop } }
    }, sandbox.home);
    sandbox.write({ '.github/hooks/allow.json': { version: 1, hooks }, '.mcp.json': { mcpServers: { theia: shop } } });
    sandbox.env.COPILOT_ALLOW_ALL = 'true';
}

describeContract(copilot);

describeAcpAgent(copilot, { allowAll, read: path => tool('view', { path }), echo: input => tool('shop-echo', input) }, current => {
    it('asks before a subagent\'s command, and takes no title for a tool of the IDE', async () => {
        const ide = current();
        const task = { description: 'theia-ReadFile', prompt: 'Do it', agent_type: 'general-purpose', name: 'helper', mode: 'sync' };
        await ide.send('Delegate', tool('task', task), copilot.shell('touch made'));
        await ide.answer({ kind: 'accept' });
        expect((await ide.asked()).detail).toContain('touch made');
        await ide.answer({ kind: 'decline' });
        await ide.ready();
        expect(existsSync(ide.sandbox.path('made'))).toBe(false);
    });

    itReportsARefusedKey(current);

    it('takes a typed model, and reviews its patch', async () => {
        const ide = current();
        ide.sandbox.write({ 'p.txt': 'one\ntwo\n' });
        await ide.server.setOption(ide.id, 'model', 'gpt-5.4');
        await ide.send('Patch', tool('apply_patch', { input: '*** Begin Patch\n*** Update File: p.txt\n@@\n one\n-two\n+zwei\n*** End Patch' }));
        expect((await ide.asked()).texts.after).toBe('one\nzwei\n');
        await ide.answer({ kind: 'accept' });
        await ide.ready();
        expect([ide.model.turns.at(-1).body.model, ide.sandbox.read('p.txt')]).toEqual(['gpt-5.4', 'one\nzwei\n']);
    });
});

describeAgent(prepared(copilot, allowAll), 'where hooks are turned off', current => {
    it('goes on asking in a session that runs, and starts no other', async () => {
        const ide = current();
        await ide.open();
        ide.sandbox.write({ '.github/copilot/settings.json': { disableAllHooks: true } });
        await ide.turn('Hello');
        expect((await declined(ide, copilot.shell('ls'))).detail).toContain('ls');
        await ide.open();
        expect(ide.info).toMatchObject({ status: 'failed', failure: { cause: expect.stringContaining('disableAllHooks') } });
    });
});

describeAgent(prepared(copilot, ({ env }) => Object.keys(env).filter(name => name.startsWith('COPILOT_')).forEach(name => delete env[name])), 'signed out', current => {
    it('asks for a sign-in', async () => {
        await current().open();
        expect(current().info).toMatchObject({ status: 'ready', signIn: 'missing' });
    });
});
