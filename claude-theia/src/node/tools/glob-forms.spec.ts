import { expect } from 'chai';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { listFiles } from './code-ripgrep.js';
import { globForms, nameGlobs } from './glob-forms.js';

const NAMES = ['app/[id]/page.tsx', 'pages/[id].tsx', 'src/a.ts', 'src/b.ts', 'src/Größe.ts', 'cafe\u0301.txt', 'Привет.md'];

describe('globs for ripgrep', () => {
    let root;
    const list = async (flag, globs) => (await listFiles(root, globs.map(glob => `--${flag}=${glob}`), undefined, 100)).map(path => relative(root, path));
    before(() => {
        root = mkdtempSync(join(tmpdir(), 'globs-'));
        NAMES.map(name => join(root, name)).forEach(path => (mkdirSync(dirname(path), { recursive: true }), writeFileSync(path, '')));
    });
    after(() => rmSync(root, { recursive: true }));

    it('take brackets as a name or as a class', async () => {
        expect(await list('glob', globForms('app/[id]/*.tsx'))).to.eql(['app/[id]/page.tsx']);
        expect(await list('glob', globForms('app/\\[id\\]/*.tsx'))).to.eql(['app/[id]/page.tsx']);
        expect(await list('glob', globForms('./src/[ab].ts'))).to.eql(['src/a.ts', 'src/b.ts']);
        expect(await list('iglob', nameGlobs('[id]'))).to.eql(['pages/[id].tsx']);
    });

    it('find a name in any case and Unicode form', async () => {
        for (const [query, name] of [['GRÖßE', 'src/Größe.ts'], ['CAFÉ', 'cafe\u0301.txt'], ['прив*.{md,txt}', 'Привет.md'], ['./src/A.ts', 'src/a.ts']]) {
            expect(await list('iglob', nameGlobs(query)), query).to.eql([name]);
        }
    });
});
