import { expect, type Ide } from './fixtures';

/** Closes the only session and has the model forget its requests, so that a test's next step starts afresh in the same IDE. */
export async function closeSession(ide: Ide) {
    const tab = ide.page.locator(`[id="shell-tab-${await ide.session.root.getAttribute('id')}"]`);
    await tab.hover();
    await tab.locator('.lm-TabBar-tabCloseIcon').click();
    await expect.poll(() => ide.agents).toEqual([]);
    ide.model.requests.length = 0;
}

export async function freshSession(ide: Ide, view: 'Chat' | 'Terminal' = 'Chat') {
    await closeSession(ide);
    return ide.newSession(view);
}
