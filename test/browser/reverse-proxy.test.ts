import { cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { missingFile, skipReason } from '../agents/fixture';
import { Backend } from '../harness/backend';
import { expect, test } from '../harness/fixtures';
import { doMainJob, MAIN_JOB_FILES } from '../harness/main-job';
import { CREDENTIALS, Nginx, NGINX } from '../harness/nginx';
import { Relay } from '../harness/relay';
import { CLAUDE, REPOSITORY, type Sandbox } from '../harness/sandbox';

const NOBODY = 65534;
const ROUND_TRIP_MS = 150;

/** Copies the files of the image to where another user can read them, away from the repository's node_modules, and without the keychain's addon. */
function install({ base }: Sandbox) {
    const [app, plugins, cli] = ['app', 'plugins', 'claude'].map(name => join(base, 'installed', name));
    const copy = (from: string, to: string) => cpSync(join(REPOSITORY, from), to, { recursive: true, filter: path => !/\.map$|keytar\.node$/.test(path) });
    copy('browser-app/package.json', join(app, 'package.json'));
    copy('browser-app/lib', join(app, 'lib'));
    copy('plugins', plugins);
    cpSync(CLAUDE, cli);
    return { app, plugins, settings: { 'claude.executablePath': cli } };
}

test.use({ httpCredentials: CREDENTIALS, ignoreHTTPSErrors: true });

test('the main job passes behind nginx: sub-path, password, TLS, no root, no keychain and a slow link', async ({ ide, model, page, playwright, sandbox }) => {
    const missing = missingFile(NGINX, '.ci/run installs it');
    test.skip(!!skipReason({ id: 'nginx', missing }), missing);
    sandbox.write(MAIN_JOB_FILES);
    ide.backend = await Backend.start(sandbox, { ...install(sandbox), uid: process.getuid() === 0 ? NOBODY : undefined });
    const nginx = await Nginx.start(join(sandbox.base, 'nginx'), ide.backend.url);
    const relay = await Relay.start(nginx.url, ROUND_TRIP_MS);
    try {
        const origin = `https://127.0.0.1:${relay.port}`;
        const stranger = await playwright.request.newContext({ ignoreHTTPSErrors: true, httpCredentials: { ...CREDENTIALS, password: 'wrong' } });
        for (const path of ['', 'claude/activity', 'socket.io/?EIO=4&transport=polling']) {
            const sent = performance.now();
            expect((await stranger.get(`${origin}/ide/${path}`)).status()).toBe(401);
            expect(performance.now() - sent).toBeGreaterThan(ROUND_TRIP_MS);
        }

        const strays: string[] = [];
        page.on('response', response => {
            if (response.url().startsWith('http') && (response.status() >= 400 || !response.url().startsWith(`${origin}/ide`))) {
                strays.push(`${response.status()} ${response.url()}`);
            }
        });
        const upgraded = page.waitForEvent('websocket', { timeout: 90_000 })
            .then(socket => socket.waitForEvent('framesent', { predicate: ({ payload }) => Buffer.isBuffer(payload), timeout: 90_000 }));
        await Promise.all([ide.load(`${origin}/ide`), upgraded]);
        await doMainJob(ide);
        expect(statSync(sandbox.path('order.ts')).uid).not.toBe(0);

        const chat = await ide.newSession('Chat');
        const finished = await ide.ask(chat, 'Add a note', ide.write('note.txt', 'hello\n'));
        await chat.expectState('Waiting');
        await ide.reload();
        await chat.button('Accept').click();
        await finished();
        expect(sandbox.read('note.txt')).toBe('hello\n');
        expect(statSync(sandbox.path('note.txt')).uid).not.toBe(0);

        await ide.command('Claude: Open Profiles');
        const profiles = page.locator('.claude-profiles');
        await profiles.getByRole('button', { name: 'New', exact: true }).click();
        await ide.dialog.getByRole('textbox').fill('Local');
        await ide.dialogButton('OK').click();
        await expect(profiles.getByRole('heading', { name: 'Local' })).toBeVisible();
        await profiles.getByLabel('Connection type', { exact: true }).selectOption('openai-compatible');
        await profiles.getByLabel('Base URL', { exact: true }).fill(model.url);
        await profiles.getByLabel('API key', { exact: true }).fill('hush');
        await expect(profiles).toContainText('There is no OS keychain');
        await profiles.getByRole('button', { name: 'Save', exact: true }).click();
        const secrets = join(sandbox.home, '.theia/claude/secrets.json');
        await expect(() => expect(sandbox.read(secrets)).toContain('hush')).toPass({ timeout: 20_000 });
        expect(statSync(secrets).mode & 0o777).toBe(0o600);

        expect(await (await page.request.get(`${origin}/ide/claude/activity`)).json()).toMatchObject({ busy: false, sessions: 2 });
        expect(await page.context().cookies()).toEqual([expect.objectContaining({ path: '/ide/', secure: true })]);
        expect(strays).toEqual([]);
        expect(await ide.backend.terminate()).toBe(0);
    } finally {
        relay.stop();
        nginx.stop();
    }
});
