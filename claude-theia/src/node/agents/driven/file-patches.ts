import { nls } from '@theia/core/lib/common/nls';
import { applyPatch } from 'diff';
import { basename } from 'node:path';
import { Effect } from '../../approval/tool-action';
import { FileEdit } from '../../review/change-set';
import { toLf } from '../../review/line-endings';
import { Proposal, Proposer } from '../../review/proposal';

/** What an agent wants done to one file. Paths are absolute. */
export interface FilePatch {
    readonly path: string;
    /** Absent if the file is to be deleted. */
    readonly propose?: Proposer;
    readonly moveTo?: string;
}

/** Applies the hunks of a unified diff. They may have moved, but must match exactly. */
export function applyHunks(diff: string): Proposer {
    return (current = '') => {
        const after = applyPatch(current, toLf(diff), { autoConvertLineEndings: false });
        if (after === false) {
            throw new Error('The file has changed, and the patch no longer fits. Read it again.');
        }
        return { after };
    };
}

/** A patch that its agent applies itself, so the user cannot edit it. One that spans files is one review. */
export async function patchEffect(patches: readonly FilePatch[]): Promise<Effect> {
    const [{ path, propose, moveTo }] = patches;
    if (patches.length === 1 && propose && !moveTo) {
        return { kind: 'edit', path, propose, fixed: true };
    }
    const gone = patches.filter(patch => !patch.propose || patch.moveTo).map(patch => basename(patch.path));
    const title = gone.length > 0 ? nls.localize('claude/agents/patchRemoves', 'Apply a patch that removes {0}', gone.join(', '))
        : nls.localize('claude/agents/patch', 'Apply a patch');
    return { kind: 'edits', title, edits: (await Promise.all(patches.map(toEdits))).flat() };
}

async function toEdits({ path, propose, moveTo }: FilePatch): Promise<FileEdit[]> {
    const removal = { path, propose: () => ({ after: '', removes: true }) };
    if (!propose || !moveTo) {
        return [propose ? { path, propose } : removal];
    }
    const { after } = (await Proposal.create(path, propose)).texts;
    return [removal, { path: moveTo, propose: () => ({ after }) }];
}
