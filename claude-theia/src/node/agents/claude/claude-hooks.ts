import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { Prompt } from '../../../common/prompt.js';
import { Mode } from '../../../common/session-info.js';
import { ToolAction } from '../../approval/tool-action.js';
import { AgentHost, Launch } from '../../session/agent-backend.js';
import { mentionAction } from '../mentioned-files.js';
import { toAction, ToolCall } from './claude-action.js';
import { ClaudeGate, denialOf } from './claude-gate.js';
import { commandText, mentionedPaths } from './prompt-mentions.js';

/** The CLI moves a hook's output of more than 10,000 characters out of the prompt. */
const MAX_CONTEXT_LENGTH = 9800;

const payload = z.looseObject({
    hook_event_name: z.string(),
    session_id: z.string().optional(),
    permission_mode: z.string().optional(),
    agent_id: z.string().optional(),
    tool_name: z.string().default(''),
    tool_input: z.record(z.string(), z.unknown()).default({}),
    tool_use_id: z.string().optional(),
    tool_response: z.unknown().optional(),
    cwd: z.string().optional(),
    prompt: z.string().default(''),
    command_name: z.string().default(''),
    command_args: z.string().default('')
});
export type HookPayload = z.infer<typeof payload>;

/** The hooks that both views need, and whether the CLI must block when one fails. */
export const SHARED_HOOKS: Readonly<Record<string, 'block' | undefined>> = {
    PreToolUse: 'block', UserPromptSubmit: 'block', UserPromptExpansion: 'block', PreSkillShellCommand: 'block', PostToolUse: undefined, PostToolUseFailure: undefined
};

export function callOf({ tool_name: name, tool_input: input, tool_use_id: id, agent_id: agent, cwd }: HookPayload): ToolCall {
    return { name, input, id, agent, cwd };
}

/** Answers the CLI's hooks, whether they come over HTTP or stream-json. */
export class ClaudeHooks {
    readonly gate: ClaudeGate;
    /** Set while a prompt from the composer is on its way to the CLI. */
    expected?: Prompt;

    constructor(protected readonly launch: Launch, protected readonly host: AgentHost) {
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
        if (mode && mode !== (this.host.info.mode === 'bypass' ? 'default' : this.host.info.mode)) {
            this.host.update({ mode: Mode.is(mode) ? mode : 'default' });
        }
    }

    protected async answer(hook: HookPayload, signal: AbortSignal): Promise<object> {
        const { hook_event_name: hookEventName, tool_input: input } = hook;
        const deny = (reason?: string): object | undefined => reason === undefined ? undefined : denialOf(reason, hookEventName);
        switch (hookEventName) {
            case 'UserPromptSubmit':
                return this.promptSubmitted(hook, signal);
            case 'UserPromptExpansion': {
                const reason = await this.checkMentions(commandText(hook.command_name, hook.command_args, this.launch), 'third-party', signal);
                return reason ? { decision: 'block', reason } : {};
            }
            case 'PreSkillShellCommand':
                return deny(await this.gate.objection({ ...toAction(callOf(hook), this.launch.cwd), caller: 'third-party' }, signal)) ?? {};
            case 'PreToolUse': {
                const skill = typeof input.skill === 'string' ? `${input.args}\n${commandText(input.skill, String(input.args ?? ''), this.launch)}` : '';
                return deny(await this.checkMentions(skill, 'third-party', signal)) ?? this.gate.preToolUse(callOf(hook), signal);
            }
            case 'PostToolUse':
            case 'PostToolUseFailure': {
                const objection = await this.gate.postToolUse(callOf(hook), hook.tool_response);
                const additionalContext = objection || hook.agent_id ? undefined : await this.host.takeNews();
                return objection ?? (additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {});
            }
            default:
                return {};
        }
    }

    protected async promptSubmitted({ session_id: conversation, prompt, cwd }: HookPayload, signal: AbortSignal): Promise<object> {
        const { expected } = this;
        this.expected = undefined;
        await this.gate.turnStarted();
        const reason = await this.checkMentions(prompt, 'agent', signal, cwd);
        if (reason) {
            return { decision: 'block', reason };
        }
        this.host.turnStarted({ id: expected?.id ?? randomUUID(), text: expected?.text ?? prompt });
        if (conversation !== this.host.info.conversation) {
            this.host.update({ conversation });
        }
        const context = expected ? expected.context : await this.host.editorContext();
        const instructions = this.host.takeInstructions();
        const told = await this.host.promptContext({ text: expected?.text ?? prompt, context }, MAX_CONTEXT_LENGTH - (instructions?.length ?? 0));
        const additionalContext = [instructions && `The user's instructions for this session:\n${instructions}`, ...told.map(([, text]) => text)].filter(Boolean).join('\n\n');
        return additionalContext ? { hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext } } : {};
    }

    protected async checkMentions(text: string, caller: ToolAction['caller'], signal: AbortSignal, cwd = this.launch.cwd): Promise<string | undefined> {
        const paths = mentionedPaths(text, { ...this.launch, cwd });
        return paths.length > 0 ? this.gate.objection(mentionAction(paths, caller), signal) : undefined;
    }
}
