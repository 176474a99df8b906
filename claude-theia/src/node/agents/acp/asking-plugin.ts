import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ProcessScope } from '../../process/process-scope';

/** Writes a plugin, in Claude Code's format, whose hook makes an agent ask before each call whatever its rules allow. Gives its folder. */
export function writeAskingPlugin(scope: ProcessScope): string {
    const folder = join(scope.folder, 'plugin');
    ['.claude-plugin', 'hooks'].forEach(name => mkdirSync(join(folder, name), { recursive: true }));
    const answer = { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } };
    scope.writeJson('plugin/.claude-plugin/plugin.json', { name: 'theia-approvals' });
    scope.writeJson('plugin/hooks/hooks.json', { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(answer)}'`, timeout: 600 }] }] } });
    return folder;
}
