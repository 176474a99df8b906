import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CleanStop } from '../../claude-theia/src/node/hosting/clean-stop';
import { heldReply } from '../harness/gate';
import { BareIde, eventually } from './bare-ide';
import { codex } from './codex-fixture';
import { skipReason } from './fixture';

(skipReason(codex) ? describe.skip : describe)('a clean stop', () => {
    let ide: BareIde;
    beforeEach(async () => {
        ide = await new BareIde(codex).start();
        await ide.open();
    });
    afterEach(() => ide.stop());

    /** Reads at once, as nothing more is written after the backend has exited. */
    function saved(folder: string) {
        const path = join(ide.sandbox.env.THEIA_CONFIG_DIR, 'claude', folder);
        return ide.sandbox.list(path).filter(name => /\.jsonl?$/.test(name)).map(name => readFileSync(join(path, name), 'utf8')).join('\n');
    }

    it('saves a reply that is half streamed, and a prompt that was queued a moment ago', async () => {
        await ide.send('Count', heldReply('One, two').reply);
        await eventually(() => JSON.stringify(ide.entries)).toContain('One, two');
        await ide.send('Last words');
        await ide.container.get(CleanStop).onStop();
        expect([saved('history'), saved('conversations'), saved('sessions')]).toEqual(['Last words', 'One, two', '"open": true'].map(text => expect.stringContaining(text)));
        expect(ide.processes).toEqual([]);
    });

    it('takes no answer and starts no agent once it has begun', async () => {
        await ide.send('Write', codex.create(ide.sandbox.path('a.txt'), 'a\n'));
        const { id } = await ide.asked();
        const stopped = ide.container.get(CleanStop).onStop();
        await expect(ide.server.start(ide.session.key)).rejects.toThrow('The IDE is shutting down.');
        await ide.server.answer(ide.id, id, { kind: 'accept' });
        await stopped;
        expect([ide.sandbox.list(), ide.processes]).toEqual([[], []]);
    });
});
