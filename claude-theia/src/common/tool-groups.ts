import { nls } from '@theia/core/lib/common/nls';

export const TOOL_GROUPS = ['editor', 'code', 'refactoring', 'files', 'tasks', 'messaging'] as const;
export type ToolGroup = typeof TOOL_GROUPS[number];

export function groupLabel(group: ToolGroup): string {
    switch (group) {
        case 'editor': return nls.localize('claude/group/editor', 'Editor');
        case 'code': return nls.localize('claude/group/code', 'Code intelligence');
        case 'refactoring': return nls.localize('claude/group/refactoring', 'Refactoring');
        case 'files': return nls.localize('claude/group/files', 'Files');
        case 'tasks': return nls.localize('claude/group/tasks', 'Tasks and terminals');
        case 'messaging': return nls.localize('claude/group/messaging', 'Messaging');
    }
}
