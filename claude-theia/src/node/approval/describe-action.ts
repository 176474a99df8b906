import { FileUri } from '@theia/core/lib/common/file-uri';
import { nls } from '@theia/core/lib/common/nls';
import { relative } from 'node:path';
import { Approval, ProposalSummary, ProposalTexts } from '../../common/interaction';
import { ChangeSet } from '../review/change-set';
import { presentChange, PresentedChange } from '../review/present-change';
import { Proposal } from '../review/proposal';
import { isInside, realPath } from './real-path';
import { ToolAction } from './tool-action';

const MAX_CARD_DIFF = 2000;

export function shortName(path: string, cwd: string): string {
    return isInside(cwd, path) ? relative(cwd, path) : path;
}

/** What the user is shown about a call that is not an edit. */
export function describeAction(action: ToolAction, cwd: string): Pick<Approval, 'title' | 'detail'> {
    const { effect, tool } = action;
    if (effect.kind === 'command' && action.caller !== 'third-party') {
        const folder = action.cwd && shortName(realPath(action.cwd), realPath(cwd));
        const title = folder ? nls.localize('claude/approval/commandIn', 'Run a command in {0}', folder) : nls.localize('claude/approval/command', 'Run a command');
        return { title, detail: effect.command };
    }
    if (effect.kind === 'file' && effect.title) {
        return { title: effect.title, detail: effect.paths.join('\n') };
    }
    const paths = action.caller === 'third-party' ? '' : ToolAction.paths(action).join('\n');
    return { title: nls.localize('claude/approval/tool', 'Use {0}', tool), detail: paths || JSON.stringify(action.input, undefined, 2) };
}

export function describeProposal({ path, part, creates }: Proposal, shown: PresentedChange, cwd: string, fixed = false): { title: string; proposal: ProposalSummary } {
    const name = shortName(path, cwd);
    return {
        title: creates ? nls.localize('claude/approval/create', 'Create {0}', name) : nls.localize('claude/approval/edit', 'Edit {0}', name),
        proposal: {
            uri: FileUri.create(path).toString(),
            part: part?.name,
            editable: shown.verbatim && !fixed && !part?.fixed,
            extension: part?.extension ?? shown.extension,
            summary: shown.summary,
            diff: shown.diff.slice(0, MAX_CARD_DIFF)
        }
    };
}

/** The first file only gives the language. */
export function describeChangeSet(changes: ChangeSet, cwd: string): { proposal: ProposalSummary; texts: ProposalTexts } {
    const { proposals } = changes;
    const { texts, summary, diff } = presentChange('', changes.texts(path => shortName(path, cwd)));
    const part = proposals.length === 1 ? nls.localize('claude/approval/oneFile', '1 file') : nls.localize('claude/approval/files', '{0} files', proposals.length);
    return { texts, proposal: { uri: FileUri.create(proposals[0].path).toString(), part, editable: false, summary, diff: diff.slice(0, MAX_CARD_DIFF) } };
}
