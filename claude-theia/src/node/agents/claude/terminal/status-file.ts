import { FSWatcher, watch, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { SessionInfo } from '../../../../common/session-info';

const status = z.object({ version: z.string(), session_name: z.string().optional(), model: z.object({ display_name: z.string() }) });

/** Follows the file that the CLI's status line command copies its input to. */
export function watchStatusFile(path: string, report: (info: Partial<SessionInfo> & { version: string }) => void): FSWatcher {
    writeFileSync(path, '', { mode: 0o600 });
    return watch(path, async () => {
        try {
            const { version, session_name, model } = status.parse(JSON.parse(await readFile(path, 'utf8')));
            report({ version, model: model.display_name, ...session_name && { title: session_name } });
        } catch {
            // The file is only half written. The rest will raise another event.
        }
    }).on('error', error => console.warn('The status of a Claude session cannot be followed.', error));
}
