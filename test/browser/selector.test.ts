import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { stillAlive } from '../harness/processes';
import { tool } from '../model/reply';

test('the selector', async ({ ide, page, model, sandbox }) => {
    model.script(['From the shell.', tool('Bash', { command: 'echo by hand' })]);
    await sandbox.runCli();
    await ide.start({ files: { 'a.txt': '' }, settings: { 'claude.defaultView': 'chat' } });
    const { session } = ide;
    const select = async (mode: string) => {
        await ide.command('Claude: Open Session...');
        await page.getByRole('radio', { name: mode }).check();
    };
    const rows = page.getByRole('grid', { name: 'Conversations' }).locator('tbody tr');

    await test.step('resumes, renames, forks and deletes conversations, whoever held them', async () => {
        await select('Resume Specific');
        await expect(rows).toHaveText([/go$/]);
        await ide.dialogButton('Rename').click();
        await ide.dialog.getByRole('textbox').fill('Old <b>work</b>');
        await page.keyboard.press('Enter');
        await expect(rows).toHaveText([/Old <b>work<\/b>go$/]);
        await ide.dialogButton('Fork').click();
        await expect(rows).toHaveCount(2);
        await checkLook(ide, 'selector', '.claude-dialog');
        await rows.first().click();
        await ide.dialogButton('Delete').click();
        await ide.dialogButton('Delete').click();
        await expect(rows).toHaveCount(1);
        await page.getByRole('textbox', { name: 'Extra arguments' }).fill('--append-system-prompt “speak like a pirate” --settings \'{"env":{"GREETING":"ahoy"}}\'');
        await rows.first().dblclick();
        await expect(session.transcript).toContainText(/go\s*From the shell.*echo by hand.*Done/);
        await session.expectState('Ready');
        const finished = await ide.ask(session, 'second', tool('Bash', { command: 'echo $GREETING > said.txt' }));
        await session.button('Accept').click();
        expect((await finished()).conversation).toContain('From the shell.');
        expect(sandbox.read('said.txt')).toBe('ahoy\n');
        expect(ide.agents[0].command).toContain('speak like a pirate');

        await select('Continue Last');
        await ide.dialogButton('Open').click();
        await expect(session.prompt).toBeFocused();
        await expect(page.locator('.claude-session')).toHaveCount(1);
        expect(ide.agents).toHaveLength(1);

        await session.rows('user', 'second').getByRole('button', { name: 'Fork from Here' }).click();
        await expect(session.prompt).toHaveValue('second');
        await expect(session.rows('user')).toHaveText(['go']);
        const { conversation } = await ide.turn(session, 'another way');
        expect([conversation.includes('From the shell.'), conversation.includes('said.txt')]).toEqual([true, false]);

        await select('New');
        await page.getByRole('textbox', { name: 'Extra arguments' }).fill('--safe-mode');
        await page.keyboard.press('Enter');
        await expect(session.root.getByRole('alert')).toContainText('--safe-mode cannot be used');
    });

    await test.step('the preferences limit the list, and have Open with Claude start anew', async () => {
        await ide.changeSettings({ 'claude.sessionListLimit': 1, 'claude.startNewSession': true });
        await select('Resume Specific');
        await expect(ide.dialog.locator('tbody tr')).toHaveCount(1);
        await ide.dialogButton('Cancel').click();
        await ide.showExplorer();
        await page.locator('#files').click({ button: 'right', position: { x: 60, y: 300 } });
        await page.locator('.lm-Menu-item', { hasText: 'Open with Claude' }).click();
        await expect(page.locator('.claude-session')).toHaveCount(4);
        expect((await ide.turn(session, 'hello')).conversation).not.toContain('Done.');
    });
});

test('a session\'s own dialogs', async ({ ide, page, model, sandbox }) => {
    sandbox.write({ 'sub/a.txt': '' });
    sandbox.configureClaude({ projects: Object.fromEntries([sandbox.project, `${sandbox.base}/second`].map(root => [root, { hasTrustDialogAccepted: true }])) });
    sandbox.write({ 'second/b.txt': 'in the second root', 'outside.txt': 'x', 'both.code-workspace': { folders: [{ path: 'my café' }, { path: 'second' }] } }, sandbox.base);
    const session = await ide.chat({ workspace: `${sandbox.base}/both.code-workspace`, settings: { 'security.workspace.trust.enabled': false } });

    await test.step('Save & Switch and Switch View move between conversations and views in one tab', async () => {
        const oneTab = () => expect(page.locator('.claude-session')).toHaveCount(1);
        const saveAndSwitch = async (next: string, name?: string) => {
            await session.button('Save & Switch...').click();
            await page.keyboard.press('Control+a');
            await page.keyboard.type(name ?? '');
            await page.getByRole('radio', { name: next }).check();
        };
        await ide.turn(session, 'the word is quince');
        await session.prompt.fill('a draft');
        const [{ pid }] = ide.agents;
        await ide.command('Claude: Switch View');
        await expect.poll(() => session.screen()).toContain('the word is quince');
        await oneTab();
        expect(stillAlive([pid])).toEqual([]);
        await expect(session.prompt).toHaveValue('a draft');
        expect((await ide.turn(session, 'and then medlar')).conversation).toContain('quince');
        await ide.command('Claude: Switch View');
        await expect(session.rows('user')).toHaveText(['the word is quince', 'and then medlar']);

        await saveAndSwitch('New', 'Fruit');
        await checkLook(ide, 'switch', '.claude-dialog');
        await ide.dialogButton('OK').click();
        await expect(session.rows('user')).toHaveCount(0);
        await oneTab();
        expect((await ide.turn(session, 'vegetables')).conversation).not.toContain('quince');

        await session.prompt.click({ button: 'right' });
        await page.locator('.lm-Menu-item', { hasText: 'Switch to Session' }).click();
        await page.getByRole('searchbox', { name: 'Search' }).fill('fruit');
        await expect(ide.dialog.locator('tbody tr')).toHaveCount(1);
        await page.keyboard.press('Enter');
        await expect(ide.tab('Fruit')).toBeVisible();
        await expect(session.rows('user')).toHaveCount(2);

        await session.prompt.click({ button: 'right' });
        await page.locator('.lm-Menu-item', { hasText: 'Start New Session' }).click();
        await expect(session.rows('user')).toHaveCount(0);
        await saveAndSwitch('Restart Advanced...');
        await ide.dialogButton('OK').click();
        await ide.dialogButton('Browse...').click();
        await ide.dialog.getByText('sub', { exact: true }).click();
        await ide.dialogButton('Open').click();
        await page.getByRole('radio', { name: 'Continue Last' }).check();
        await ide.dialogButton('Open').click();
        await expect(ide.tab('Claude: sub')).toBeVisible();
        await oneTab();
        await ide.turn(session, 'in the subfolder');
        await saveAndSwitch('Close Only');
        await ide.dialogButton('OK').click();
        await expect(page.locator('.claude-session')).toHaveCount(0);

        await ide.showExplorer();
        await page.locator('#files').getByText('my café', { exact: true }).click();
        await page.locator('#files').getByText('sub', { exact: true }).click({ button: 'right' });
        await page.locator('.lm-Menu-item', { hasText: 'Open with Claude' }).click();
        await expect.poll(() => session.screen()).toContain('in the subfolder');
    });

    await test.step('the gear sets a name, instructions that go once, the mode and a file restriction; other roots are in reach', async () => {
        await ide.closeTab(/./);
        await ide.newSession('Chat');
        const field = (name: string) => ide.dialog.getByRole('combobox', { name, exact: true });
        await session.button('Configure Session...').click();
        await page.keyboard.type('Reviewer');
        await page.getByRole('textbox', { name: 'Instructions' }).fill('Answer in verse.');
        await field('File access').selectOption('Workspace only');
        await field('Mode').selectOption('acceptEdits');
        await field('Model').selectOption('sonnet');
        await checkLook(ide, 'config', '.claude-dialog');
        await ide.dialogButton('Save').click();
        await expect(ide.tab('Reviewer')).toBeVisible();
        await expect(session.mode).toHaveValue('acceptEdits');

        await ide.turn(session, 'one');
        const request = await ide.turn(session, 'two', ['../second/b.txt', '../outside.txt'].map(path => tool('Read', { file_path: sandbox.path(path) })));
        expect(request.conversation.match(/Answer in verse/g)).toHaveLength(1);
        expect(request.toolResults.join()).toMatch(/in the second root[^]*restricted to the workspace|restricted to the workspace[^]*in the second root/);
        expect(request.body.model).toContain('sonnet');

        await session.button('Configure Session...').click();
        await expect(ide.dialog).toContainText('Sent.');
        await page.getByRole('textbox', { name: 'Instructions' }).fill('Answer in prose.');
        await field('Send instructions').selectOption('At start');
        await ide.dialogButton('Save').click();
        await expect.poll(() => model.turns.at(-1).news).toContain('Answer in prose.');
    });
});
