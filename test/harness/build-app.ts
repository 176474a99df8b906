import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './sandbox';

/** Builds the browser app with these dependencies in place of our extension, and returns its folder. */
export function buildApp(name: string, dependencies: Record<string, string> = {}) {
    const folder = join(REPOSITORY, '.cache', name);
    const manifest = JSON.parse(readFileSync(join(REPOSITORY, 'browser-app/package.json'), 'utf8'));
    delete manifest.dependencies['claude-theia'];
    Object.assign(manifest.dependencies, dependencies);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, name }));
    writeFileSync(join(folder, 'esbuild.mjs'), readFileSync(join(REPOSITORY, 'browser-app/esbuild.mjs'), 'utf8').replace('../configs', '../../configs'));
    execFileSync(process.execPath, [join(REPOSITORY, 'node_modules/@theia/cli/bin/theia.js'), 'build'], { cwd: folder });
    return folder;
}
