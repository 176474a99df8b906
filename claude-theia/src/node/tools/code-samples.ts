import { extname } from 'node:path';
import { SourceFile } from '../../common/code-api.js';
import { listFiles } from './code-ripgrep.js';
import { sourceFile } from './source-file.js';

/** Enough to tell what a root is written in. */
const MAX_LISTED = 5000;
const KINDS_PER_ROOT = 5;
const KEEP_MS = 60_000;

const known = new Map<string, string[]>();

async function samplesIn(root: string, signal: AbortSignal): Promise<string[]> {
    const kinds = new Map<string, string[]>();
    for (const path of await listFiles(root, ['--glob=!node_modules', '--glob=!.*/'], signal, MAX_LISTED)) {
        const paths = kinds.get(extname(path)) ?? [];
        paths.push(path);
        kinds.set(extname(path), paths);
    }
    // The middle of a sorted list is more often a source than a script or a configuration file.
    const samples = [...kinds.values()].sort((a, b) => b.length - a.length).slice(0, KINDS_PER_ROOT).map(paths => paths[paths.length >> 1]);
    known.set(root, samples);
    setTimeout(() => known.delete(root), KEEP_MS).unref();
    return samples;
}

/** One file of each of the commonest kinds in each root. */
export async function sampleFiles(roots: readonly string[], signal: AbortSignal): Promise<SourceFile[]> {
    const paths = await Promise.all(roots.map(root => known.get(root) ?? samplesIn(root, signal)));
    return (await Promise.all(paths.flat().map(path => sourceFile(path).catch(() => [])))).flat();
}
