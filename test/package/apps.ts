import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPOSITORY } from '../harness/sandbox';

/** Outside the checkout, so that nothing is resolved from it. Every phase of the test works out the same name. */
export const FOLDER = join(tmpdir(), `claude-theia-package-${createHash('sha256').update(REPOSITORY).digest('hex').slice(0, 12)}`);

/** From a git URL, with the fewest extensions that the package runs on. */
export const MINIMAL_APP = join(FOLDER, 'minimal');

/** From a tarball, with Theia's AI extensions and one of a product's own. */
export const AI_APP = join(FOLDER, 'ai');
