import { expect } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { SessionManager } from '../../claude-theia/src/node/session/session-manager';
import { BareIde, eventually } from './bare-ide';
import { claude } from './claude-fixture';

describe('the lifetime of a session', () => {
    let ide: BareIde;
    beforeEach(async () => ide = await new BareIde(claude).start());
    afterEach(() => ide.stop());

    const start = (setup = {}) => ide.server.start({ id: randomUUID(), agent: claude.id, view: 'chat', folder: ide.folder }, setup);

    it('leaves no process or folder of twenty that are closed at any stage of their start', async () => {
        for (let stage = 0; stage < 20; stage++) {
            const { id } = await start();
            for (let tick = 0; tick < stage ** 2; tick++) {
                await new Promise(resolve => setImmediate(resolve));
            }
            await ide.server.close(id);
        }
        await eventually(() => [...ide.processes, ...readdirSync(ide.sandbox.temp).filter(name => name.startsWith('claude-theia-'))]).toEqual([]);
        expect(await ide.server.list()).toEqual([]);
    });

    it('gives two who resume one conversation at once the same session and process', async () => {
        await ide.open();
        await ide.turn('Remember quince');
        const { conversation } = ide.info;
        await ide.container.get(SessionManager).forget(ide.id);
        const [first, second] = await Promise.all([start({ conversation }), start({ conversation })]);
        expect(second).toEqual(first);
        await ide.open({ conversation });
        await ide.send('Which fruit?');
        await eventually(() => ide.heard).toContain('Which fruit?');
        expect([ide.id, ide.heard]).toEqual([first.id, expect.stringContaining('Remember quince')]);
        expect(ide.processes.filter(({ command }) => command.includes(' --settings '))).toHaveLength(1);
    });
});
