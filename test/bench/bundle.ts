import { statSync } from 'node:fs';
import { join } from 'node:path';
import { buildApp } from '../harness/build-app';
import { REPOSITORY } from '../harness/sandbox';
import type { Row } from './measure';

/** The only files that the extension adds to. The workers, the plugin host and the other helpers are left out of both sides. */
const BUNDLES = ['frontend/bundle.js', 'frontend/bundle.css', 'backend/main.js'];

const kilobytes = (app: string) => BUNDLES.reduce((sum, name) => sum + statSync(join(app, 'lib', name)).size, 0) / 1000;

export async function bundle(): Promise<Row[]> {
    const [ours, baseline] = [join(REPOSITORY, 'browser-app'), buildApp('plain-app')].map(kilobytes);
    return [{ name: 'Size of the bundles (kB), against the same IDE without the extension', ours, baseline, goal: 1.05 }];
}
