import { nls } from '@theia/core/lib/common/nls';
import { injectable } from '@theia/core/shared/inversify';
import { ApprovalPolicy, PolicyContext } from './approval-policy';
import { isInside, realPath } from './real-path';
import { ToolAction, Verdict } from './tool-action';

/** Asks before anything outside the workspace is changed, or reached through our own tools. An agent's reads follow its own rules. */
@injectable()
export class ContainmentPolicy implements ApprovalPolicy {
    judge(action: ToolAction, { roots }: PolicyContext): Verdict {
        if (!ToolAction.changesFiles(action) && action.caller !== 'ide') {
            return { kind: 'pass' };
        }
        const outside = ToolAction.paths(action).map(realPath).find(path => !roots.some(root => isInside(root, path)));
        return outside
            ? { kind: 'ask', reason: nls.localize('claude/approval/outside', 'This file is outside the workspace: {0}', outside) }
            : { kind: 'pass' };
    }
}
