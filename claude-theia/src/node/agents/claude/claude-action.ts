import { resolve } from 'node:path';
import { Effect, ToolAction } from '../../approval/tool-action';
import { claudeEdit } from './claude-edits';

export interface ToolCall {
    readonly name: string;
    readonly input: Record<string, unknown>;
    readonly id?: string;
    /** The subagent that makes the call, if one does. */
    readonly agent?: string;
}

/** A command is known by the shape of the input, so that any tool that runs one is covered. */
export const COMMAND_FIELDS = ['command', 'cmd'];

function effectOf({ name, input }: ToolCall, cwd: string): Effect {
    const edit = claudeEdit(name, input);
    if (edit) {
        return { kind: 'edit', path: resolve(cwd, edit.path), propose: edit.propose };
    }
    const command = COMMAND_FIELDS.map(field => input[field]).find(value => typeof value === 'string');
    if (command !== undefined) {
        return { kind: 'command', command };
    }
    return name === 'Read' && typeof input.file_path === 'string' ? { kind: 'read', paths: [resolve(cwd, input.file_path)] } : { kind: 'unknown' };
}

export function toAction(call: ToolCall, cwd: string): ToolAction {
    return { entry: call.id, tool: call.name, caller: call.name.startsWith('mcp__') ? 'third-party' : 'agent', input: call.input, effect: effectOf(call, cwd) };
}
