import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../harness/sandbox';
import { buildApp } from '../harness/build-app';

const NAME = 'peer-app';
const FOLDER = join(REPOSITORY, '.cache', NAME);
const PACKAGES = Object.fromEntries(['ai-claude-code', 'ai-chat-ui', 'ai-core', 'ai-ide'].map(name => [`@theia/${name}`, '1.74.1']));

/** Does `work` unless it was last done for the same `input`. */
function once(stampName: string, input: string, work: () => void) {
    const stamp = join(FOLDER, stampName);
    if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== input) {
        work();
        writeFileSync(stamp, input);
    }
}

function install() {
    rmSync(FOLDER, { recursive: true, force: true });
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(join(FOLDER, 'package.json'), JSON.stringify({ name: NAME, private: true, dependencies: PACKAGES }));
    const flags = ['--ignore-scripts', '--legacy-peer-deps', '--no-package-lock', '--no-audit', '--prefer-offline', '--fetch-retries=0', '--loglevel=error'];
    execFileSync('npm', ['install', '--prefix', FOLDER, ...flags]);
}

/** First removes what a bundle must hold only once, so that the repository's copy is found instead. */
function build() {
    const theia = readdirSync(join(REPOSITORY, 'node_modules/@theia')).map(name => `@theia/${name}`);
    for (const name of [...theia, '@lumino', 'inversify', 'react', 'react-dom', 'reflect-metadata']) {
        rmSync(join(FOLDER, 'node_modules', name), { recursive: true, force: true });
    }
    buildApp(NAME, PACKAGES);
}

/** Gives the folder of the browser app with Theia's own Claude Code chat in place of ours. Only the first call needs the npm registry. */
export function peerApp() {
    once('install.stamp', JSON.stringify(PACKAGES), install);
    once('build.stamp', readFileSync(join(REPOSITORY, 'browser-app/package.json'), 'utf8'), build);
    return FOLDER;
}
