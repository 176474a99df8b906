import { test } from '../harness/fixtures';
import { FAULTS } from '../soak/plan';
import { runSoak } from '../soak/run-soak';

test('a chat and a terminal lose nothing and write nothing unapproved through each kind of fault', async ({ ide }) => {
    test.skip(process.platform !== 'linux', 'It needs /proc and prlimit.');
    const lines: string[] = [];
    await runSoak(ide, { turns: 2 * FAULTS.length, sessions: 2, seed: 1 }, line => lines.push(line)).catch(error => {
        console.log(lines.join('\n'));
        throw error;
    });
});
