import { expect, type Ide, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';
import { ChatGptIssuer } from '../model/chatgpt-issuer';
import { OpenAiProvider } from '../model/openai-provider';
import { tool } from '../model/reply';
import { ScriptedModel } from '../model/scripted-model';

async function openWith(ide: Ide, profile: string, state = 'Ready') {
    const before = await ide.page.locator('.claude-session').count();
    await ide.command('Claude: Open Session...');
    await ide.dialog.getByRole('combobox', { name: 'Profile', exact: true }).selectOption(profile);
    await ide.dialogButton('Open').click();
    await expect(ide.page.locator('.claude-session')).toHaveCount(before + 1);
    await ide.session.expectState(state);
    return ide.session;
}

async function reviewedEdit(ide: Ide, model: ScriptedModel | OpenAiProvider, file: string) {
    model.script(['Writing.', ide.write(file, 'x\n')]);
    await ide.session.send('write');
    await ide.session.button('Accept').click();
    await expect(ide.session.rows('text')).toHaveText(['Writing.', 'Done.']);
    expect(ide.sandbox.read(file)).toBe('x\n');
}

test('sessions with profiles', async ({ ide, page, model, sandbox }) => {
    const [one, two] = [await ScriptedModel.start(), await ScriptedModel.start()];
    const [issuer, provider] = [await ChatGptIssuer.start(), await OpenAiProvider.start({ subscription: true, key: 'access-1', models: ['gpt-plan'] })];
    sandbox.write({ 'two.key': '\uFEFFkey-two\r\n', '.theia/claude/profiles.json': `\uFEFF{\r
        // Written by hand.\r
        "version": 1, "profiles": [\r
            { "name": "Работа", "connection": "Claude-Compatible", "baseUrl": " ${one.url}/v1/messages/ ", "apiKey": { "env": "ONE_KEY" },\r
              "models": [{ "id": "big", "alias": "sonnet" }, { "id": "odd/one", "alias": "custom" }], "maxTurns": 3, "env": { "GREETING": "privet" } },\r
            { "name": "Two", "connection": "claude-compatible", "baseUrl": "${two.url}", "apiKey": { "file": "~/two.key" } },\r
            { "name": "GPT", "connection": "chatgpt", "issuer": "${issuer.url}", "baseUrl": "${provider.url}", "models": [{ "id": "gpt-plan", "alias": "sonnet" }] },\r
            { "name": "Typo", "baseURL": "x" },\r
        ] }` }, sandbox.home);
    await ide.start({
        env: { ONE_KEY: 'key-one', ANTHROPIC_API_KEY: 'inherited-key' },
        settings: { 'claude.defaultView': 'chat' },
        files: { '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: 'project-key' } } }
    });

    await test.step('profiles run side by side, each with its own key, folder and models, whatever the project sets', async () => {
        await openWith(ide, 'Two');
        const session = await openWith(ide, 'Работа');
        await reviewedEdit(ide, one, 'one.txt');
        await expect(session.root.locator('.claude-status-bar')).toContainText('Работа');
        const chip = session.root.getByRole('combobox', { name: 'Model', exact: true });
        await expect(chip.locator('option')).toHaveText([/Default/, 'big', 'odd/one']);
        await chip.selectOption('odd/one');
        await expect(chip).toHaveValue('odd/one');
        one.fallback.turn = tool('Bash', { command: 'printenv GREETING' });
        await session.send('loop');
        await session.button('Always Allow').click();
        await expect(session.rows('notice')).toContainText([/maximum number of turns/]);
        expect(one.turns.at(-1).toolResults[0]).toContain('privet');
        expect(new Set(one.turns.map(({ body }) => body.model))).toEqual(new Set(['big', 'odd/one']));

        await ide.tab('Claude: my').click();
        await reviewedEdit(ide, two, 'two.txt');
        const keys = ({ requests }: ScriptedModel) => [...new Set(requests.map(({ headers }) => `${headers.authorization} ${headers['x-api-key']}`))];
        expect([keys(one), keys(two), keys(model)]).toEqual([['Bearer key-one undefined'], ['Bearer key-two undefined'], []]);
        expect(sandbox.list(`${sandbox.home}/.theia/claude-profiles`).filter(name => name.endsWith('.jsonl')).map(name => name.split('/')[0])).toEqual(['Two', 'Работа']);
        expect(ide.agents.map(({ command }) => command).join()).not.toMatch(/key-one|key-two/);

        await openWith(ide, 'Typo', 'Failed');
        await expect(session.root.getByRole('alert')).toContainText('baseURL');
    });

    await test.step('a ChatGPT plan is signed in to by a pasted address, and renews a refused token', async () => {
        const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
        await ide.clipboard();
        await ide.command('Claude: Open Profiles');
        await page.getByRole('listbox', { name: 'Profiles' }).getByRole('option', { name: 'GPT' }).click();
        await press('Continue with ChatGPT');
        await expect.poll(() => ide.clipboard()).toContain(`${issuer.url}/api/accounts/authorize?`);
        await page.getByRole('textbox', { name: 'Address after sign-in' }).fill(issuer.signIn(await ide.clipboard()));
        await checkLook(ide, 'profile-chatgpt', '.claude-profiles');
        await press('Complete Sign-in');
        await expect(page.getByText('Signed in as user@example.com')).toBeVisible();
        await press('Test Connection');
        await expect(page.getByText('The connection works.')).toBeVisible();

        provider.options.key = 'access-2';
        await openWith(ide, 'GPT');
        await reviewedEdit(ide, provider, 'a.txt');
        expect(issuer.grants).toEqual(['authorization_code', 'refresh_token']);
        expect(provider.turns[0]).toMatchObject({ api: 'responses', body: { model: 'gpt-plan', store: false } });
        expect(JSON.stringify(ide.agents)).not.toMatch(/access-\d|refresh-\d/);

        await ide.command('Claude: Open Profiles');
        await page.getByRole('listbox', { name: 'Profiles' }).getByRole('option', { name: 'GPT' }).click();
        await press('Sign Out');
        await expect.poll(() => sandbox.read('../home/.theia/claude/secrets.json')).not.toContain('refresh-');
    });
    [one, two, issuer, provider].forEach(mock => mock.stop());
});
