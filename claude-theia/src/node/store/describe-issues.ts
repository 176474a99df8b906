import type { ZodError } from 'zod';
// Reached as `z.core`, it would put all of zod's translations into the bundle.
import { toDotPath } from 'zod/v4/core';

/** What is wrong with a file, on one line. */
export function describeIssues({ issues }: ZodError): string {
    return issues.map(({ path, message }) => `${path.length > 0 ? `${toDotPath(path)}: ` : ''}${message}`).join('; ');
}
