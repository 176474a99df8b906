import { z } from 'zod';
import { EditorContext } from '../../../../common/ide-api';
import { Mode } from '../../../../common/session-info';
import { AgentHost } from '../../../session/agent-backend';
import { describeContext } from '../../../session/describe-context';
import { ClaudeGate } from '../claude-gate';
import { TerminalState } from './terminal-state';

const payload = z.object({
    hook_event_name: z.string(),
    permission_mode: z.string().optional(),
    agent_id: z.string().optional(),
    tool_name: z.string().default(''),
    tool_input: z.record(z.string(), z.unknown()).default({})
});

/** The CLI shows a menu for these, and a bare "allow" does not answer it. */
const MENU_TOOLS = ['AskUserQuestion', 'ExitPlanMode'];

/** Answers the HTTP hooks of one terminal session. */
export class TerminalHooks {
    /** Set while a prompt from the composer is on its way through the terminal. */
    expected?: { readonly context?: EditorContext };
    protected dialog = new AbortController();

    constructor(protected readonly gate: ClaudeGate, protected readonly state: TerminalState, protected readonly host: AgentHost) { }

    async handle(body: unknown, signal: AbortSignal): Promise<object> {
        const { hook_event_name: event, permission_mode: mode, agent_id: subagent, tool_name: name, tool_input: input } = payload.parse(body);
        // A subagent's definition can give it a mode of its own, which must not become the session's.
        if (mode && !subagent && mode !== this.host.info.mode) {
            this.host.emit({ type: 'info', info: { mode: Mode.is(mode) ? mode : 'default' } });
        }
        switch (event) {
            case 'UserPromptSubmit':
                this.gate.turnStarted();
                this.state.turn(true);
                return this.promptSubmitted();
            case 'PreToolUse': {
                const output = await this.gate.preToolUse({ name, input, agent: subagent }, signal);
                // A turn that a hook ends fires neither Stop nor Interrupt.
                if (!subagent && !signal.aborted) {
                    this.state.turn(!('continue' in output));
                }
                return output;
            }
            case 'PermissionRequest': {
                const stop = AbortSignal.any([signal, this.dialog.signal]);
                const decision = MENU_TOOLS.includes(name) ? undefined : await this.gate.permissionRequest({ name, input }, stop);
                return decision && !stop.aborted ? { hookSpecificOutput: { hookEventName: event, decision } } : {};
            }
            case 'Stop':
            case 'StopFailure':
            case 'Interrupt':
                this.state.turn(false);
                return {};
            default:
                return {};
        }
    }

    /** A Yes in the CLI's own dialog leaves the hook's request open, so we withdraw the question ourselves. */
    dialogClosed(): void {
        this.dialog.abort();
        this.dialog = new AbortController();
    }

    protected async promptSubmitted(): Promise<object> {
        const { expected } = this;
        this.expected = undefined;
        const context = expected ? expected.context : await this.host.editorContext();
        return context ? { hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext: describeContext(context) } } : {};
    }
}
