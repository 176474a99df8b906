import { nls } from '@theia/core/lib/common/nls';
import { FileUri } from '@theia/core/lib/common/file-uri';
import { relative } from 'node:path';
import { Approval } from '../../common/interaction';
import { Proposal } from '../review/proposal';
import { isInside } from './real-path';
import { ToolAction } from './tool-action';

const MAX_CARD_DIFF = 2000;

/** What the user is shown about a call. */
export function describeAction(action: ToolAction, cwd: string, proposal?: Proposal): Pick<Approval, 'title' | 'detail' | 'proposal'> {
    const { effect, tool } = action;
    if (proposal) {
        const { path, part, editable } = proposal;
        const name = isInside(cwd, path) ? relative(cwd, path) : path;
        const title = proposal.creates ? nls.localize('claude/approval/create', 'Create {0}', name) : nls.localize('claude/approval/edit', 'Edit {0}', name);
        return { title, proposal: { uri: FileUri.create(path).toString(), part, editable, diff: proposal.diff.slice(0, MAX_CARD_DIFF) } };
    }
    if (effect.kind === 'command' && action.caller === 'agent') {
        return { title: nls.localize('claude/approval/command', 'Run a command'), detail: effect.command };
    }
    const paths = action.caller === 'third-party' ? '' : ToolAction.paths(action).join('\n');
    return { title: nls.localize('claude/approval/tool', 'Use {0}', tool), detail: paths || JSON.stringify(action.input, undefined, 2) };
}
