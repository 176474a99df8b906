import { nls } from '@theia/core/lib/common/nls';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { ToolAction } from '../approval/tool-action.js';
import { homeFolder } from '../process/search-folders.js';
import { Launch } from '../session/agent-backend.js';

/** A numbered placeholder ends at its last digit, and a named one with its word. */
const PLACEHOLDERS = [/\$(ARGUMENTS(\[\d+\])?|\d+)/g, /\$\w+(\[\d+\])?/g];

export function ancestors(folder: string): string[] {
    return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

export function expandHome(name: string, env: Launch['env']): string {
    return name.replace(/^~(?=[\\/]|$)/, () => homeFolder(env, process.platform));
}

/** On Windows, merely looking at a network path signs in to its host, so it is taken to exist. */
export function existing(paths: readonly string[]): string[] {
    return [...new Set(paths)].filter(path => path.startsWith('\\\\') || existsSync(path));
}

/** The read that an agent makes for a prompt's mentions, with no tool call. */
export function mentionAction(paths: string[], caller: ToolAction['caller']): ToolAction {
    return { tool: nls.localize('claude/gate/mention', 'a file that the prompt mentions'), caller, input: { paths }, effect: { kind: 'read', paths } };
}

/** A slash command's template, followed by each form that an `@` or `!` in it can take once an argument, or nothing, is filled in. */
export function withArguments(template: string, args: string): string {
    const open = template.split(/\s+/).filter(part => part.includes('$') && /[@!]/.test(part));
    const words = [...new Set(['', ...args.split(/\s+/)])];
    return [template, ...open.flatMap(part => words.flatMap(word => PLACEHOLDERS.map(placeholder => part.replace(placeholder, () => word))))].join('\n');
}
