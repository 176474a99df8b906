import 'reflect-metadata';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CallRecord } from '../../claude-theia/src/node/approval/call-record';
import { AuditLog } from '../../claude-theia/src/node/operator/audit-log';

const CALLS = 5000;

/** Prints what one decision's line costs, with hashing, masking and rotation. */
async function main() {
    const folder = mkdtempSync(join(tmpdir(), 'audit-cost-'));
    const log = Object.assign(new AuditLog(), { policy: { audit: { file: join(folder, 'audit.jsonl'), maxBytes: 500_000 } } });
    log.learnSecrets({ A_TOKEN: 'one-long-secret', B_TOKEN: 'another-long-secret' });
    const context = { key: { id: 'session', agent: 'claude' }, cwd: '/home/me/app', mode: 'default' };
    const path = '/home/me/app/src/main.ts';
    const cases = {
        'command': [{ kind: 'command', command: 'npm test -- --grep "the cart" && git status' }],
        'command of 2,000 characters': [{ kind: 'command', command: 'echo some-words && '.repeat(105) }],
        'edit of a 50 KB file': [{ kind: 'edit', path }, [{ path, after: Buffer.alloc(50_000) }]]
    };
    for (const [name, [effect, files]] of Object.entries(cases)) {
        const times = [];
        while (times.length < CALLS) {
            const start = performance.now();
            await new CallRecord(log, { tool: 'Tool', caller: 'agent', input: {}, effect } as never, context as never).decided({ decision: 'allow', by: 'user', files } as never);
            times.push(performance.now() - start);
        }
        times.sort((a, b) => a - b);
        console.log(`${name}: median ${times[CALLS / 2].toFixed(3)} ms, 95th percentile ${times[CALLS * 0.95].toFixed(3)} ms`);
    }
    rmSync(folder, { recursive: true });
}

main();
