import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cache, root, run } from '../../configs/scripts/step.mjs';
import './build.mjs';
import { stage } from './stage.cjs';

/** Fetched on use, so that those who never package do not install it. */
const PACKAGER = '@electron/packager@20.3.1';

const { devDependencies } = JSON.parse(readFileSync(join(root, 'electron-app/package.json'), 'utf8'));
const staged = join(cache, 'desktop-app');
stage(staged);

// ripgrep, the terminal's helpers and the language servers are started as programs, which they cannot be from inside an archive.
run('npx', ['--yes', PACKAGER, staged, '--no-asar', '--no-prune', '--overwrite', '--executable-name=theia-claude',
    `--electron-version=${devDependencies.electron}`, `--out=${join(root, 'electron-app/dist')}`, ...process.argv.slice(2)]);
