import type { Page } from '@playwright/test';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Runs in the page. What Theia's preload script takes from Electron; a file's path is whatever the test has put on it. */
const ELECTRON = `{
    contextBridge: { exposeInMainWorld: (name, api) => window[name] = api },
    webUtils: { getPathForFile: file => file.pathOnDisk ?? '' },
    ipcRenderer: {
        on() { }, off() { }, removeListener() { }, send() { },
        sendSync: channel => ({ WebContentMetadata: '1' })[channel],
        invoke: async channel => ({ GetTitleStyleAtStartup: 'custom', GetZoomLevel: 0 })[channel]
    }
}`;

/** Electron sends its cookie from a page in a file, which Chromium does not, so this adds it on the way. Gives the port to use. */
async function addCookie(page: Page, port: string, cookie: string) {
    const relay = createServer(near => {
        const far = connect(Number(port), '127.0.0.1');
        near.on('data', data => far.write(data.toString('latin1').replace(/^[A-Z]+ \S+ HTTP\/1\.1\r\n/, line => `${line}Cookie: ${cookie}\r\n`), 'latin1'));
        far.pipe(near);
        [[near, far], [far, near]].forEach(([socket, other]) => socket.on('error', () => undefined).on('close', () => other.end()));
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    page.on('close', () => relay.close());
    return (relay.address() as AddressInfo).port;
}

/** Makes a page in Chromium a window of the Electron app, with its own preload script and bundle. Gives the address to load. */
export async function asElectronWindow(page: Page, app: string, port: string, token: string) {
    await page.addInitScript(`(function (require, process) { ${readFileSync(join(app, 'lib/frontend/preload.js'), 'utf8')}\n})(() => (${ELECTRON}), { env: {} })`);
    return `${pathToFileURL(join(app, 'lib/frontend/index.html'))}?port=${await addCookie(page, port, `THEIA_ELECTRON_TOKEN=${token}`)}`;
}
