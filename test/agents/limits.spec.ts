import { expect } from '@playwright/test';
import { once } from 'node:events';
import { statSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Gateway } from '../../claude-theia/src/node/gateway/gateway';
import { WindowRegistry } from '../../claude-theia/src/node/window/window-registry';
import { BareIde, eventually } from './bare-ide';
import { claude } from './claude-fixture';

const MB = 2 ** 20;
/** Each takes well under a second on a quiet machine. What this rules out is a wait for a time-out. */
const QUICK_MS = 10_000;

/** The values are those of docs/limits.md. */
describe('past a limit', () => {
    let ide: BareIde;
    before(async () => {
        ide = await new BareIde(claude).start();
        await ide.open();
    });
    after(() => ide.stop());

    async function quickly<T>(work: () => Promise<T>) {
        const started = performance.now();
        const result = await work();
        expect(performance.now() - started).toBeLessThan(QUICK_MS);
        return result;
    }

    it('a prompt is refused, also as a side question or by its selections, and the next one goes through', async () => {
        const long = 'x'.repeat(2_000_000);
        for (const prompt of [`${long}!`, `/btw ${long}`, { text: 'See', attachments: [{ kind: 'selection', path: '/a.txt', text: long }] }]) {
            await quickly(() => expect(ide.send(prompt)).rejects.toThrow(/^The prompt has 20000\d\d characters; the limit is 2000000\.$/));
        }
        expect([ide.entries, ide.model.turns]).toEqual([[], []]);
        await ide.turn('Short');
        expect(ide.heard).toContain('Short');
    });

    it('an attachment is refused, and one at the limit is kept', async () => {
        await quickly(() => expect(ide.server.upload(ide.id, 'big.bin', new Uint8Array(32 * MB + 1))).rejects.toThrow('big.bin is larger than 32 MB'));
        expect(statSync(await ide.server.upload(ide.id, 'big.bin', new Uint8Array(32 * MB))).size).toBe(32 * MB);
    });

    it('a diff gives way to a summary, which can still be declined', async () => {
        ide.sandbox.write({ 'long.txt': 'one line\n'.repeat(500_000) });
        await ide.send('Rewrite', claude.create(ide.sandbox.path('long.txt'), 'short\n'));
        const { proposal } = await quickly(() => ide.asked());
        expect(proposal).toMatchObject({ diff: '', summary: expect.stringContaining('A very large change, from 500,000 lines') });
        await ide.answer({ kind: 'decline' });
        await ide.ready();
        expect(statSync(ide.sandbox.path('long.txt')).size).toBe(4_500_000);
    });

    it('an edit of a file is denied without a question, and the agent hears why', async () => {
        ide.sandbox.write({ 'huge.txt': '' });
        truncateSync(ide.sandbox.path('huge.txt'), 32 * MB + 1);
        await quickly(() => ide.turn('Rewrite', claude.create(ide.sandbox.path('huge.txt'), 'short\n')));
        expect(ide.heard).toContain('huge.txt is larger than 32 MB');
        expect(statSync(ide.sandbox.path('huge.txt')).size).toBe(32 * MB + 1);
    });

    it('a body for the gateway is refused before its end, and reaches no handler', async () => {
        const access = await ide.container.get(Gateway).open(0, ide.container.get(WindowRegistry).debugLog('limits'));
        const served = [];
        const [route, mount] = [access.route('route', async () => void served.push('route')), access.mount('mount', () => served.push('mount'))];
        const announced = { 'content-length': 160 * MB + 1 };
        for (const [url, length, sent] of [[route, announced, 1], [mount, announced, 1], [mount, {}, 160 * MB + 1]] as const) {
            const post = request(url, { method: 'POST', headers: { ...access.headers, 'content-type': 'application/json', ...length } });
            post.write(Buffer.alloc(sent, ' '));
            const [response] = await quickly(() => once(post, 'response'));
            expect([response.statusCode, JSON.parse(await text(response)).error.message]).toEqual([413, expect.stringContaining('larger than 160 MB')]);
            post.destroy();
        }
        expect(served).toEqual([]);
    });

    it('a line from an agent is skipped with a notice, and the chat goes on', async () => {
        const settings = { ...ide.container.get(WindowRegistry).settings, ...ide.sandbox.wrapCli(`head -c ${257 * MB} /dev/zero; echo`) };
        await ide.server.describe({ roots: [ide.folder], settings });
        const opened = ide.open();
        await quickly(() => eventually(() => JSON.stringify(ide.entries)).toContain(`A line is longer than ${256 * MB} characters.`));
        await opened;
        await ide.turn('Still there?');
        expect(ide.entries.map(({ kind }) => kind)).toEqual(['notice', 'user', 'text']);
    });
});
