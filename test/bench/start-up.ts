import type { Browser } from '@playwright/test';
import { buildApp } from '../harness/build-app';
import { alternate, median, type Row, withIde } from './measure';

/** From starting the backend until Theia's frontend reports that it is ready. */
export async function startUp(browser: Browser): Promise<Row[]> {
    const time = (app?: string) => withIde(browser, async ide => {
        const ready = ide.page.waitForEvent('console', message => message.text().includes('to \'ready\'')).then(() => performance.now());
        const start = performance.now();
        await ide.start({ app });
        return await ready - start;
    });
    const plain = buildApp('plain-app');
    const { ours, baseline } = await alternate(20, () => time(), () => time(plain));
    return [{ name: 'IDE start-up, against the same IDE without the extension', ours: median(ours), baseline: median(baseline), goal: 1.03 }];
}
