import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { Ide } from '../harness/fixtures';
import type { Sandbox } from '../harness/sandbox';
import { tool } from '../model/reply';

export const LAST_WORD = 'Finale';
const PROSE = 'The **parser** reads `config.json` once, and each later call takes the result from memory.\n\n- It is faster.\n- It is simpler.';
const OUTPUT = 'placeholder';
/** A prompt, a text, a call, its result and a reply. */
const MESSAGES_PER_TURN = 5;

export function projectFolder({ env, project }: Sandbox) {
    const folder = join(env.CLAUDE_CONFIG_DIR, 'projects', project.replace(/[^A-Za-z0-9]/g, '-'));
    mkdirSync(folder, { recursive: true });
    return folder;
}

/** Lets the real CLI save one turn, and gives a function that writes conversations made of such turns and returns their ids. */
export async function transcriptWriter({ sandbox, model }: Ide) {
    model.script([PROSE, tool('Bash', { command: 'cat notes.txt' })], PROSE);
    sandbox.write({ 'notes.txt': OUTPUT });
    await sandbox.runCli();
    const folder = projectFolder(sandbox);
    const name = readdirSync(folder).find(one => one.endsWith('.jsonl'));
    const first = readFileSync(join(folder, name), 'utf8').trim().split('\n');
    rmSync(join(folder, name));
    // The tool definitions and the like are saved once.
    const later = first.filter(line => !/"type":"(attachment|api-request-shape|api-request-blob)"/.test(line));
    const bytesOf = (lines: string[]) => Buffer.byteLength(lines.join('\n'));

    return (messages: number, bytes: number) => {
        const [id, turns] = [randomUUID(), messages / MESSAGES_PER_TURN];
        // The output is saved twice: for the model, and in its structured form.
        const spare = (bytes - bytesOf(first) - (turns - 1) * bytesOf(later)) / turns / 2;
        const line = 'const value = compute(input, options); // and so on\\n';
        const output = line.repeat(Math.max(1, Math.round(spare / line.length)));
        const file = openSync(join(folder, `${id}.jsonl`), 'w');
        let parent = null;
        for (let turn = 0; turn < turns; turn++) {
            const records = (turn ? later : first).map(saved => JSON.parse(saved.replace(/"(msg|toolu)_/g, `$&${turn}`)));
            for (const record of records) {
                Object.assign(record, record.sessionId && { sessionId: id }, record.leafUuid && { leafUuid: parent });
                if ('parentUuid' in record) {
                    Object.assign(record, { parentUuid: parent, uuid: parent = randomUUID() });
                }
            }
            if (turn === turns - 1) {
                records.findLast(({ type }) => type === 'assistant').message.content[0].text = LAST_WORD;
            }
            writeSync(file, records.map(record => `${JSON.stringify(record)}\n`).join('').replaceAll(`"${OUTPUT}"`, `"${output}"`));
        }
        closeSync(file);
        return id;
    };
}
