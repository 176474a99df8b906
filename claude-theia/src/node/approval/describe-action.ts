import { FileUri } from '@theia/core/lib/common/file-uri';
import { nls } from '@theia/core/lib/common/nls';
import { relative } from 'node:path';
import { Approval, ProposalSummary } from '../../common/interaction';
import { PresentedChange } from '../review/present-change';
import { Proposal } from '../review/proposal';
import { isInside } from './real-path';
import { ToolAction } from './tool-action';

const MAX_CARD_DIFF = 2000;

/** What the user is shown about a call that is not an edit. */
export function describeAction(action: ToolAction): Pick<Approval, 'title' | 'detail'> {
    const { effect, tool } = action;
    if (effect.kind === 'command' && action.caller !== 'third-party') {
        return { title: nls.localize('claude/approval/command', 'Run a command'), detail: effect.command };
    }
    const paths = action.caller === 'third-party' ? '' : ToolAction.paths(action).join('\n');
    return { title: nls.localize('claude/approval/tool', 'Use {0}', tool), detail: paths || JSON.stringify(action.input, undefined, 2) };
}

export function describeProposal({ path, part, creates }: Proposal, shown: PresentedChange, cwd: string): { title: string; proposal: ProposalSummary } {
    const name = isInside(cwd, path) ? relative(cwd, path) : path;
    return {
        title: creates ? nls.localize('claude/approval/create', 'Create {0}', name) : nls.localize('claude/approval/edit', 'Edit {0}', name),
        proposal: {
            uri: FileUri.create(path).toString(),
            part: part?.name,
            editable: shown.verbatim && !part?.fixed,
            extension: part?.extension ?? shown.extension,
            summary: shown.summary,
            diff: shown.diff.slice(0, MAX_CARD_DIFF)
        }
    };
}
