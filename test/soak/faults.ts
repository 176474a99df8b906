import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Backend } from '../harness/backend';
import { descendants, stillAlive } from '../harness/processes';
import type { Fault, Round } from './plan';
import type { Script } from './script';
import { type Rig, until } from './rig';

/** Lines that are not JSON, not UTF-8, cut short, or not of the shape that their kind has. */
const GARBAGE = Buffer.concat([Buffer.from([0xff, 0, 0xc3, 10]), Buffer.from('{"type":"assistant","mess\nnull\n[]\n{"type":"assistant"}\n')]);

/** Past this size the backend's writes fail, as on a full disk, even for root. Reads go on working. */
function limitFiles({ ide }: Rig, bytes: number | 'unlimited') {
    execFileSync('prlimit', [`--pid=${ide.backend.process.pid}`, `--fsize=${bytes}:`]);
}

/** Each strikes while every turn is half said or waits for approval. What it returns is called once the turns are over. */
export const STRIKES: Record<Fault, (rig: Rig, round: Round, script: Script) => Promise<void | (() => unknown)>> = {
    async 'reload'({ ide, ledger, memory, window }, { victim }, script) {
        // A prompt that never left the window must be its draft again.
        await window.sendOffline(ledger.sessions[victim].id);
        script.release();
        await ide.reload();
        memory.window.samples = [];
    },
    async 'cut link'({ link, window }, _, script) {
        await window.stayOnReconnect();
        script.release();
        link.cut();
    },
    async 'killed agent'(rig, { turns, victim }) {
        const { pid } = rig.agentOf(victim);
        const family = [pid, ...descendants(pid).map(child => child.pid)];
        const { id } = rig.ledger.sessions[victim];
        turns[victim].cutOff = true;
        process.kill(pid, 'SIGKILL');
        await until(async () => expect((await rig.window.read(0)).find(tab => tab.id === id), 'The tab tells of the crash').toMatchObject({ status: 'failed', approvals: [] }));
        await until(() => expect(stillAlive(family), 'No process outlives its agent').toEqual([]));
        await rig.window.restart(id);
    },
    async 'killed backend'(rig, { turns }) {
        const { ide, memory } = rig;
        const { process: backend, url } = ide.backend;
        const family = rig.agentProcesses().map(({ pid }) => pid);
        turns.forEach(turn => turn.cutOff = true);
        backend.kill('SIGKILL');
        await until(() => expect(stillAlive(family), 'No process outlives the backend').toEqual([]));
        await ide.backend.stop();
        ide.backend = await Backend.start(ide.sandbox, { ...rig.options, port: Number(new URL(url).port) });
        // Theia 1.74's page does not connect to a new backend by itself.
        await ide.reload();
        memory.backend.samples = [];
        memory.window.samples = [];
    },
    async 'full disk'(rig, { turns, victim }) {
        const { ide: { sandbox }, ledger, window } = rig;
        const session = ledger.sessions[victim];
        limitFiles(rig, 0);
        await expect(window.addFavorite('Refused'), 'A favorite that is not saved is refused').rejects.toThrow('EFBIG');
        await expect(window.addProfile('Refused'), 'A profile that is not saved is refused').rejects.toThrow('EFBIG');
        await window.rename(session.id, session.name = `Named in turn ${turns[0].id}`);
        return async () => {
            limitFiles(rig, 'unlimited');
            const saved = join(sandbox.env.THEIA_CONFIG_DIR, `claude/sessions/${session.id}.json`);
            await until(() => expect(sandbox.read(saved), 'A session is saved once there is room').toContain(session.name));
        };
    },
    /** A new audit log has room for its lines, so edits go ahead. The journal has none for its copy of a large file. */
    async 'nearly full disk'(rig) {
        rmSync(join(rig.ide.sandbox.env.THEIA_CONFIG_DIR, 'claude/audit.jsonl'), { force: true });
        limitFiles(rig, 48 * 1024);
        return () => limitFiles(rig, 'unlimited');
    },
    async 'broken model stream'({ modelLink }) {
        modelLink.cut();
    },
    async 'broken agent stream'(rig, { turns }) {
        // A chat tells of an unknown kind only once.
        const kind = `soak-${turns[0].id}`;
        const lastRow = async () => (await rig.window.read(1)).find(({ id }) => id === rig.ledger.sessions[0].id).entries.at(-1);
        appendFileSync(join(rig.ide.sandbox.base, `output-${rig.agentOf(0).pid}`), Buffer.concat([GARBAGE, Buffer.from(`{"type":"${kind}"}\n`)]));
        await until(async () => expect(await lastRow(), 'The chat tells of lines that it skipped').toMatchObject({ kind: 'notice', text: expect.stringContaining(kind) }));
    }
};
