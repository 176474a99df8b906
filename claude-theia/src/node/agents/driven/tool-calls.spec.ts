import { expect } from 'chai';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CallSubject } from '../../approval/call-subject.js';
import { ChatWriter } from './chat-writer.js';
import { ToolCalls } from './tool-calls.js';

describe('ToolCalls', () => {
    it('gives the journal a file that the agent\'s own tool has deleted', async () => {
        const path = join(mkdtempSync(join(tmpdir(), 'tool-calls-')), 'a.txt');
        writeFileSync(path, 'kept');
        const edits = [];
        const emit = () => undefined;
        const host = { emit, decide: async action => ({ kind: 'allow', ...await new CallSubject(action, { emit, edited: edit => edits.push(edit) } as never).accept() }) };
        const calls = new ToolCalls(host as never, new ChatWriter(host as never, () => undefined), { signal: () => undefined, finished: async () => undefined });

        await calls.decide('1', { tool: 'delete', caller: 'agent', effect: { kind: 'file', paths: [path] }, input: {} });
        rmSync(join(path, '..'), { recursive: true });
        await calls.finish('1', { failed: false });
        expect(edits.map(({ before, after }) => [String(before), after])).to.eql([['kept', undefined]]);
    });
});
