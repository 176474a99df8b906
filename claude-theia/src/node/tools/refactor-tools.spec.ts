import { expect } from 'chai';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toEdits } from './refactor-tools.js';

describe('toEdits', () => {
    it('makes one edit of a change that is planned under two names of a file, and keeps two that differ', () => {
        const root = mkdtempSync(join(tmpdir(), 'edits-'));
        symlinkSync(root, join(root, 'link'));
        const rewrites = Object.entries({ a: 'x', 'link/a': 'x', b: 'x', 'link/b': 'y' }).map(([name, after]) => ({ path: join(root, name), before: '', after }));
        const paths = toEdits(rewrites).map(({ path }) => path);
        rmSync(root, { recursive: true });
        expect(paths).to.eql(['a', 'b', 'link/b'].map(name => join(root, name)));
    });
});
