import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Decision, Effect, ToolAction } from '../../approval/tool-action';
import { AgentHost, Launch } from '../../session/agent-backend';
import { claudeEdit } from './claude-edits';

export interface ToolCall {
    readonly name: string;
    readonly input: Record<string, unknown>;
    /** The subagent that makes the call, if one does. */
    readonly agent?: string;
}

/** The answer to a permission request, in the shape that both the hook and stream-json take. */
export type PermissionResult =
    | { readonly behavior: 'allow'; readonly updatedInput?: object }
    | { readonly behavior: 'deny'; readonly message: string; readonly interrupt?: boolean };

/**
 * Puts Claude's tool calls through the approval pipeline. Edits, and whatever a policy flags, are decided in PreToolUse, which
 * sees every call. The rest follow the user's own CLI rules, and come back as a permission request if those want an answer.
 */
export class ClaudeGate {
    /** Calls that the user accepted in PreToolUse. The CLI may still ask about one, as it does for its own settings files. */
    protected accepted: ToolCall[] = [];
    /** The CLI goes on with the other calls of a reply after a hook has ended the turn. They get the same answer. */
    protected readonly cancelled = new Map<string | undefined, object>();

    constructor(protected readonly launch: Launch, protected readonly host: AgentHost) { }

    async preToolUse(call: ToolCall, signal: AbortSignal): Promise<object> {
        if (this.cancelled.has(call.agent) || this.isOurs(call)) {
            return this.cancelled.get(call.agent) ?? {};
        }
        const action = this.toAction(call);
        if (action.effect.kind !== 'edit' && (await this.host.screen(action)).kind === 'pass') {
            return {};
        }
        const decision = await this.host.decide(action, signal);
        if (decision.kind === 'deny') {
            const denial = { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: decision.message } };
            return decision.interrupt ? this.cancel(call, denial) : denial;
        }
        const updatedInput = this.approvedInput(call, decision);
        if (decision.byUser) {
            this.accepted.push({ name: call.name, input: updatedInput });
        }
        return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput, additionalContext: decision.note } };
    }

    async permissionRequest(call: ToolCall, signal: AbortSignal): Promise<PermissionResult> {
        const index = this.accepted.findIndex(accepted => accepted.name === call.name && isDeepStrictEqual(accepted.input, call.input));
        if (index >= 0) {
            this.accepted.splice(index, 1);
            return { behavior: 'allow' };
        }
        const decision = await this.host.decide({ ...this.toAction(call), mustAsk: true }, signal);
        return decision.kind === 'allow'
            ? { behavior: 'allow', updatedInput: this.approvedInput(call, decision) }
            : { behavior: 'deny', message: decision.message, interrupt: decision.interrupt };
    }

    turnStarted(): void {
        this.accepted = [];
        this.cancelled.clear();
    }

    protected async cancel({ agent }: ToolCall, denial: object): Promise<object> {
        const output = { ...denial, continue: false, stopReason: 'Cancelled in the IDE' };
        this.cancelled.set(agent, output);
        if (agent) {
            await this.host.interrupt();
        }
        return output;
    }

    /** Our own MCP server runs the pipeline itself, since an agent's shell can call it without any hook. */
    protected isOurs({ name }: ToolCall): boolean {
        return Object.hasOwn(this.launch.tools, /^mcp__([^_]+)__(?!.*__)/.exec(name)?.[1] ?? '');
    }

    protected toAction(call: ToolCall): ToolAction {
        return { tool: call.name, caller: call.name.startsWith('mcp__') ? 'third-party' : 'agent', input: call.input, effect: this.effectOf(call) };
    }

    protected effectOf({ name, input }: ToolCall): Effect {
        const edit = claudeEdit(name, input);
        if (edit) {
            return { kind: 'edit', path: resolve(this.launch.cwd, edit.path), propose: edit.propose };
        }
        if (typeof input.command === 'string') {
            return { kind: 'command', command: input.command };
        }
        return name === 'Read' && typeof input.file_path === 'string' ? { kind: 'read', paths: [resolve(this.launch.cwd, input.file_path)] } : { kind: 'unknown' };
    }

    protected approvedInput({ name, input }: ToolCall, { change }: Decision & { kind: 'allow' }): ToolCall['input'] {
        return change ? claudeEdit(name, input)!.rewrite(change) : input;
    }
}
