import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';

const FILE = '.theia/claude/profiles.json';

test('the Profiles page', async ({ ide, page, sandbox }) => {
    await ide.start({ files: { 'a.txt': '' } });

    await test.step('the page makes, tests, saves, copies, renames and deletes a profile, and loses no edit', async () => {
        const provider = createServer((request, response) => response.writeHead(request.headers.authorization === 'Bearer hush' ? 200 : 401)
            .end(JSON.stringify({ data: [{ id: 'gpt-5.6' }, { id: 'Alpha' }] }))).unref();
        await new Promise<void>(resolve => provider.listen(0, '127.0.0.1', resolve));
        const baseUrl = `http://127.0.0.1:${(provider.address() as AddressInfo).port}/v1`;
        await ide.command('Claude: Open Profiles');
        const view = page.locator('.claude-profiles');
        const field = (name: string) => view.getByLabel(name, { exact: true });
        const button = (name: string) => view.getByRole('button', { name, exact: true }).first();
        const options = view.getByRole('listbox').getByRole('option');
        const saved = () => JSON.parse(readFileSync(join(sandbox.home, FILE), 'utf8')).profiles;
        const name = async (action: string, text: string) => {
            await button(action).click();
            await ide.dialog.getByRole('textbox').fill(text);
            await ide.dialogButton('OK').click();
        };

        await expect(button('Delete')).toBeDisabled();
        await name('New', 'Local');
        await expect(view.getByRole('heading', { name: 'Local' })).toBeVisible();
        await field('Connection type').selectOption('openai-compatible');
        await field('Provider').selectOption('LM Studio');
        await expect(field('Base URL')).toHaveValue('http://localhost:1234/v1');
        await field('Base URL').fill(baseUrl);
        await field('API key').fill('hush');
        await name('Add', 'gone');
        await button('Fetch').click();
        const rows = view.locator('tbody tr');
        await expect(rows).toHaveText([/^gone✗/, /^gpt-5.6✓/, /^Alpha✓/]);
        await expect(field('API key')).toHaveValue('');
        await button('Prune').click();
        await button('Sort').click();
        await field('Alias: Alpha').selectOption('sonnet');
        await field('Alias: gpt-5.6').selectOption('sonnet');
        await button('Add Variable').click();
        await field('Name').fill('GREETING');
        await field('Value').fill('ahoy');
        await field('Max turns').fill('5');
        await field('Custom MCP servers').fill('{');
        await options.first().click();
        await page.keyboard.press('Control+s');
        await expect(view.getByRole('alert')).toContainText('not valid JSON');
        await field('Custom MCP servers').fill('');
        await button('Test Connection').click();
        await expect(view).toContainText('The connection works');
        expect(saved()).toEqual([{
            name: 'Local', connection: 'openai-compatible', baseUrl, apiKey: { stored: expect.any(String) }, env: { GREETING: 'ahoy' }, maxTurns: 5,
            models: [{ id: 'Alpha', available: true }, { id: 'gpt-5.6', alias: 'sonnet', available: true, explicitCache: true }]
        }]);
        await checkLook(ide, 'profiles', '.claude-profiles');

        await name('Copy', 'Twin');
        await expect(view.getByRole('heading', { name: 'Twin' })).toBeVisible();
        await name('Rename', 'Other');
        await expect(options).toHaveText(['Default', 'Local', 'Other']);
        await button('Delete').click();
        await expect(ide.dialog.getByRole('checkbox')).not.toBeChecked();
        await checkLook(ide, 'profile-delete', '.claude-dialog');
        await ide.dialogButton('Delete').click();
        await expect(options).toHaveText(['Default', 'Local']);
        await field('Fallback model').fill('haiku');
        await ide.closeTab('Claude Profiles');
        await ide.dialogButton('Save').click();
        await expect(view).toHaveCount(0);
        expect(saved()).toContainEqual(expect.objectContaining({ name: 'Default', fallbackModel: 'haiku' }));
        provider.close();
    });

    await test.step('a session whose assigned profile is broken says so, and starts with another', async () => {
        sandbox.write({ [FILE]: { version: 1, profiles: [{ name: 'Default', args: '--verbose' }, { name: 'Broken', maxTurns: 'many' }] } }, sandbox.home);
        await ide.showExplorer();
        await page.locator('#files').click({ button: 'right', position: { x: 50, y: 200 } });
        await page.getByText('Assign Claude Profile...').click();
        await ide.pick('Broken');
        await page.locator('#shell-tab-explorer-view-container').click();
        const session = await ide.newSession('Chat', 'Failed');
        await session.button('Open Profiles').click();
        await expect(page.getByLabel('Profile for my café')).toHaveValue('Broken');
        await expect(page.locator('.claude-profiles').getByRole('alert')).toContainText('maxTurns');
        await expect(page.getByRole('button', { name: 'Open profiles.json' })).toBeVisible();
        await checkLook(ide, 'profile-broken', '.claude-profiles');
        await ide.closeTab('Claude Profiles');
        await session.button('Use Another Profile...').click();
        const profile = ide.dialog.getByLabel('Profile', { exact: true });
        await expect(profile).toHaveValue('Broken');
        await profile.selectOption('Default');
        await expect(ide.dialog.getByLabel('Extra arguments')).toHaveValue('--verbose');
        await ide.dialogButton('Open').click();
        await session.expectState('Ready');
        await expect(session.button('Profile: Default')).toBeVisible();
    });
});
