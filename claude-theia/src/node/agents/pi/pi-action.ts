import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ToolKind } from '../../../common/entry.js';
import { Effect, ToolAction } from '../../approval/tool-action.js';
import { describeInput, shownName } from '../describe-input.js';
import { ToolCard } from '../driven/tool-calls.js';

export interface PiCall {
    readonly name: string;
    readonly input: Readonly<Record<string, unknown>>;
}

const KINDS = new Map<string, ToolKind>([
    ['read', 'read'], ['ls', 'read'], ['grep', 'search'], ['find', 'search'], ['edit', 'edit'], ['write', 'edit'], ['bash', 'command'], ['powershell', 'command']
]);

const HOME = process.platform === 'win32' ? /^~(?=[/\\]|$)/ : /^~(?=\/|$)/;

const text = (value: unknown): string | undefined => typeof value === 'string' ? value : undefined;

/** Makes a path absolute as pi's own tools do. Throws for a malformed `file:` address. */
export function piPath(path: string, cwd: string): string {
    return resolve(cwd, path.startsWith('file://') ? fileURLToPath(path) : path.replace(HOME, () => homedir()));
}

function effectOf({ name, input }: PiCall, builtIn: boolean, cwd: string): Effect {
    const [kind, command] = [KINDS.get(name), text(input.command)];
    if (builtIn && (kind === 'read' || kind === 'search')) {
        return { kind: 'read', paths: [piPath(text(input.path) ?? '.', cwd)] };
    }
    if (builtIn && name === 'tool_search') {
        return { kind: 'read', paths: [] };
    }
    return command === undefined ? { kind: 'unknown' } : { kind: 'command', command };
}

/** Another extension can take the name of one of pi's tools, so a name counts only if the tool is `builtIn`. */
export function piAction(call: PiCall, builtIn: boolean, cwd: string): ToolAction {
    return { tool: call.name, caller: builtIn ? 'agent' : 'third-party', input: call.input, effect: effectOf(call, builtIn, cwd) };
}

export function piCard({ name, input }: PiCall, cwd: string): ToolCard {
    const does = KINDS.get(name);
    if (!does) {
        return { name: shownName(name), does: name.startsWith('mcp__theia__') ? 'ide' : 'other', ...describeInput(input) };
    }
    const path = text(input.path);
    return { name, does, path: path && !path.startsWith('file://') ? piPath(path, cwd) : undefined, command: text(input.command), summary: text(input.pattern) };
}
