import { nls } from '@theia/core/lib/common/nls';
import { isObject } from '@theia/core/lib/common/types';

/** The CLI takes a replacement for a tool's output only if it has the same shape. */
function blank(value: unknown, key?: string): unknown {
    if (typeof value === 'string') {
        return key === 'type' ? value : '';
    }
    return Array.isArray(value) ? [] : isObject(value) ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, blank(item, name)])) : value;
}

/** The answer to PostToolUse when another hook has turned a harmless call into one that the guard would have stopped. */
export function withholdOutput(response: unknown, reason: string): object {
    const message = nls.localize('claude/gate/withheld', 'A hook changed this call after the IDE had checked it, so its output was withheld. {0}', reason);
    return { systemMessage: message, hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: blank(response), additionalContext: message } };
}
