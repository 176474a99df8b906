import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isInside, realPath } from '../../approval/real-path';
import { Decision, ToolAction } from '../../approval/tool-action';
import { AgentHost, Launch } from '../../session/agent-backend';
import { toAction, ToolCall } from './claude-action';
import { DIALOGS, PermissionResult } from './claude-dialogs';
import { claudeEdit } from './claude-edits';
import { configFolder } from './claude-folders';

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
        const action = toAction(call, this.launch.cwd);
        if (action.effect.kind === 'edit' ? this.isPlanDraft(action) : (await this.host.screen(action)).kind === 'pass') {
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
        const dialog = DIALOGS.get(call.name);
        if (dialog) {
            return dialog(this.host, call.input, signal);
        }
        const index = this.accepted.findIndex(accepted => accepted.name === call.name && isDeepStrictEqual(accepted.input, call.input));
        if (index >= 0) {
            this.accepted.splice(index, 1);
            return { behavior: 'allow' };
        }
        const decision = await this.host.decide({ ...toAction(call, this.launch.cwd), mustAsk: true }, signal);
        return decision.kind === 'allow'
            ? { behavior: 'allow', updatedInput: this.approvedInput(call, decision) }
            : { behavior: 'deny', message: decision.message, interrupt: decision.interrupt };
    }

    postToolUse(call: ToolCall): void {
        const { effect, caller } = toAction(call, this.launch.cwd);
        if (effect.kind === 'edit' || effect.kind === 'command' || caller === 'third-party' && !this.isOurs(call)) {
            this.host.emit({ type: 'wrote', path: effect.kind === 'edit' ? effect.path : undefined });
        }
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

    /** In plan mode the CLI keeps its plan in a file of its own. The user approves the plan, not each draft. */
    protected isPlanDraft({ effect }: ToolAction): boolean {
        return this.host.info.mode === 'plan' && effect.kind === 'edit' && effect.path.endsWith('.md')
            && isInside(join(realPath(configFolder(this.launch.env)), 'plans'), realPath(effect.path));
    }

    protected approvedInput({ name, input }: ToolCall, { change }: Decision & { kind: 'allow' }): ToolCall['input'] {
        return change ? claudeEdit(name, input)!.rewrite(change) : input;
    }
}
