import { FileUri } from '@theia/core/lib/common/file-uri';
import { nls } from '@theia/core/lib/common/nls';
import { randomUUID } from 'crypto';
import { relative } from 'path';
import { ByHandClient } from '../../../../common/by-hand-protocol.js';
import { Approval } from '../../../../common/interaction.js';
import { isInside } from '../../../approval/real-path.js';
import { showHidden } from '../../../approval/show-hidden.js';
import { restoreEndings, toLf } from '../../../review/line-endings.js';
import { presentChange } from '../../../review/present-change.js';
import { readText } from '../../../review/text-file.js';
import { UnsavedText } from '../../../review/unsaved-text.js';

export interface ProposedFile {
    readonly oldPath: string;
    readonly path: string;
    readonly contents: string;
}

/** Has the user review an edit. Gives the text that the CLI is to write, or undefined unless it was accepted. */
export async function reviewDiff(window: ByHandClient, roots: readonly string[], typing: UnsavedText, file: ProposedFile, signal: AbortSignal): Promise<string | undefined> {
    const { oldPath, path, contents } = file;
    const saved = readText(oldPath);
    const unsaved = await typing.read(path);
    const { texts, diff, summary, extension, verbatim } = presentChange(path, { before: toLf(saved ?? ''), after: toLf(contents) });
    const root = roots.find(candidate => isInside(candidate, path));
    const name = showHidden(root ? relative(root, path) : path);
    const approval: Approval = {
        kind: 'approval',
        id: randomUUID(),
        title: saved !== undefined ? nls.localize('claude/byHand/edit', 'Edit {0}', name) : nls.localize('claude/byHand/create', 'Create {0}', name),
        warning: unsaved === undefined ? undefined
        : nls.localize('claude/byHand/unsaved', 'Claude has not seen your unsaved changes in this file. If you accept, they will conflict with the file on disk.'),
        proposal: { uri: FileUri.create(path).toString(), editable: verbatim, extension, summary, diff },
        acceptAll: false
    };
    if (signal.aborted) {
        return undefined;
    }
    signal.addEventListener('abort', () => window.notifyWithdrawn(approval.id));
    const answer = await window.review(approval, texts);
    if (answer.kind !== 'accept') {
        return undefined;
    }
    return answer.text === undefined ? contents : restoreEndings(contents, toLf(answer.text));
}
