import { z } from 'zod';
import { EditorContext } from '../../../common/ide-api';
import { Mode } from '../../../common/session-info';
import { AgentHost, Launch } from '../../session/agent-backend';
import { describeContext } from '../../session/describe-context';
import { ToolCall } from './claude-action';
import { ClaudeGate } from './claude-gate';

const payload = z.looseObject({
    hook_event_name: z.string(),
    session_id: z.string().optional(),
    permission_mode: z.string().optional(),
    agent_id: z.string().optional(),
    tool_name: z.string().default(''),
    tool_input: z.record(z.string(), z.unknown()).default({}),
    tool_use_id: z.string().optional()
});
export type HookPayload = z.infer<typeof payload>;

/** The hooks that both views need, and whether the CLI must block when one fails. */
export const SHARED_HOOKS: Readonly<Record<string, 'block' | undefined>> = {
    PreToolUse: 'block', UserPromptSubmit: undefined, PostToolUse: undefined, PostToolUseFailure: undefined
};

export function callOf({ tool_name: name, tool_input: input, tool_use_id: id, agent_id: agent }: HookPayload): ToolCall {
    return { name, input, id, agent };
}

/** Answers the CLI's hooks, whether they come over HTTP or stream-json. */
export class ClaudeHooks {
    readonly gate: ClaudeGate;
    /** Set while a prompt from the composer is on its way to the CLI. */
    expected?: { readonly context?: EditorContext };

    constructor(launch: Launch, protected readonly host: AgentHost) {
        this.gate = new ClaudeGate(launch, host);
    }

    handle(body: unknown, signal: AbortSignal): Promise<object> {
        const hook = payload.parse(body);
        // A subagent's definition can give it a mode of its own, which must not become the session's.
        if (!hook.agent_id) {
            this.modeReported(hook.permission_mode);
        }
        return this.answer(hook, signal);
    }

    modeReported(mode: string | undefined): void {
        if (mode && mode !== this.host.info.mode) {
            this.host.update({ mode: Mode.is(mode) ? mode : 'default' });
        }
    }

    protected async answer(hook: HookPayload, signal: AbortSignal): Promise<object> {
        switch (hook.hook_event_name) {
            case 'UserPromptSubmit':
                return this.promptSubmitted(hook);
            case 'PreToolUse':
                return this.gate.preToolUse(callOf(hook), signal);
            case 'PostToolUse':
            case 'PostToolUseFailure':
                this.gate.postToolUse(callOf(hook));
                return {};
            default:
                return {};
        }
    }

    protected async promptSubmitted({ session_id: conversation }: HookPayload): Promise<object> {
        const { expected } = this;
        this.expected = undefined;
        this.gate.turnStarted();
        if (conversation !== this.host.info.conversation) {
            this.host.update({ conversation });
        }
        const context = expected ? expected.context : await this.host.editorContext();
        return context ? { hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext: describeContext(context) } } : {};
    }
}
