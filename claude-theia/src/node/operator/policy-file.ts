import { nls } from '@theia/core/lib/common/nls';
import { readFileSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { lazy } from '../../common/lazy.js';
import { GUARD_SWITCHES, Locks } from '../../common/locks.js';
import { MODES } from '../../common/session-info.js';
import { isWebUrl } from '../../common/web-url.js';
import { decode } from '../review/text-file.js';
import { describeIssues } from '../store/describe-issues.js';

export interface AuditOptions {
    readonly file?: string;
    readonly maxBytes?: number;
    /** How many full files are kept beside the one that grows. */
    readonly keep?: number;
}

export interface PolicyFile {
    readonly locks: Locks;
    readonly audit?: AuditOptions;
}

const schema = lazy(() => {
    const text = z.string().trim().min(1);
    const names = z.array(text).optional();
    // Every user is shown the list, so it must not hold a password or a key.
    const endpoint = text.refine(url => isWebUrl(url) && !/[@?#*]/.test(url), 'Expected an http or https address without a password, a query or a wildcard');
    return z.strictObject({
        version: z.literal(1),
        agents: names,
        modes: z.array(z.enum([...MODES, 'bypass'])).refine(modes => modes.includes('default'), 'Must include "default", which a locked mode falls back to').optional(),
        guard: z.strictObject({ ...Object.fromEntries(GUARD_SWITCHES.map(name => [name, z.boolean().optional()])), extraGlobs: names, trustedMounts: names }).optional(),
        profiles: names,
        endpoints: z.array(endpoint).optional(),
        maxSessions: z.int().nonnegative().optional(),
        audit: z.strictObject({
            file: text.refine(isAbsolute, 'Expected an absolute path').optional(),
            maxBytes: z.int().min(1024).optional(),
            keep: z.int().min(1).max(1000).optional()
        }).optional()
    });
});

/** Throws an error that names each fault. An unknown key is one, since a misspelt lock would lock nothing. */
export function readPolicyFile(path: string): PolicyFile {
    if (!isAbsolute(path)) {
        throw new Error(nls.localize('claude/policy/relative', 'Its path must be absolute.'));
    }
    if (!statSync(path).isFile()) {
        throw new Error(nls.localize('claude/policy/notFile', 'It is not a regular file.'));
    }
    const { data, error } = schema().safeParse(JSON.parse(decode(path, readFileSync(path))));
    if (error) {
        throw new Error(describeIssues(error));
    }
    const { version: _, audit, ...locks } = data;
    return { locks, audit };
}
