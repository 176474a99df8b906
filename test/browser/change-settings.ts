import { randomUUID } from 'node:crypto';
import { expect, type Ide } from '../harness/fixtures';

/** Changes the user's settings file. The window's title, which changes with it, tells when the IDE has read it. */
export async function changeSettings({ page, sandbox }: Ide, settings: object) {
    const [file, title] = [`${sandbox.home}/.theia/settings.json`, randomUUID()];
    sandbox.write({ [file]: { ...JSON.parse(sandbox.read(file)), ...settings, 'window.title': title } });
    await expect(page).toHaveTitle(new RegExp(title));
}
