import { nls } from '@theia/core/lib/common/nls';
import * as z from 'zod';
import { DriverContext } from '../driven/agent-driver.js';
import { on } from '../message-handler.js';
import { piCard } from './pi-action.js';
import { PiGate } from './pi-gate.js';
import { dispatch, PiTable } from './pi-rpc.js';

const content = z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish();
const result = z.object({ content }).nullish();

const message = z.object({
    role: z.string(),
    content,
    /** Whether a message of an extension is for the user too. */
    display: z.boolean().optional(),
    stopReason: z.string().optional(),
    errorMessage: z.string().optional(),
    usage: z.object({ output: z.number() }).optional()
});

function textOf(parts: z.infer<typeof content>): string {
    return typeof parts === 'string' ? parts : parts?.flatMap(({ text }) => text ?? []).join('\n') ?? '';
}

/** Shows pi's events in the chat. */
export class PiTranscript {
    /** Why the model's last reply failed. pi may yet retry it. */
    error?: string;

    readonly events: PiTable = {
        message_update: on({ assistantMessageEvent: z.unknown() }, ({ assistantMessageEvent }) => dispatch(this.deltas, assistantMessageEvent)),
        message_end: on({ message }, event => this.endMessage(event.message)),
        tool_execution_start: on({ toolCallId: z.string(), toolName: z.string(), args: z.record(z.string(), z.unknown()).catch({}) },
            ({ toolCallId, toolName, args }) => this.context.calls.show(toolCallId, piCard({ name: toolName, input: args }, this.context.launch.cwd))),
        tool_execution_update: on({ toolCallId: z.string(), partialResult: result.catch(undefined) },
            ({ toolCallId, partialResult }) => this.context.calls.progress(toolCallId, textOf(partialResult?.content))),
        tool_execution_end: on({ toolCallId: z.string(), result, isError: z.boolean() },
            event => this.gate.finish(event.toolCallId, event.isError, textOf(event.result?.content))),
        auto_retry_start: on({ attempt: z.number(), maxAttempts: z.number(), errorMessage: z.string() }, ({ attempt, maxAttempts, errorMessage }) =>
            this.context.chat.notify('retry', nls.localize('claude/pi/retry', 'The request failed. Trying again ({0} of {1}).', attempt, maxAttempts), errorMessage)),
        compaction_end: on({ reason: z.string(), result: z.object({ summary: z.string() }).nullish(), errorMessage: z.string().optional() },
            event => this.endCompaction(event.result?.summary, event.reason === 'manual' ? undefined : event.errorMessage)),
        extension_error: on({ extensionPath: z.string(), error: z.string() }, ({ extensionPath, error }) =>
            this.context.chat.notify('warning', nls.localize('claude/pi/extensionFailed', 'The pi extension {0} failed.', extensionPath), error))
    };

    protected readonly deltas: PiTable = {
        text_delta: on({ delta: z.string() }, ({ delta }) => this.context.chat.stream('text', delta)),
        thinking_delta: on({ delta: z.string() }, ({ delta }) => this.context.chat.stream('thinking', delta))
    };

    constructor(protected readonly context: DriverContext, protected readonly gate: PiGate) { }

    protected endMessage({ role, display, stopReason, errorMessage, usage, ...rest }: z.infer<typeof message>): void {
        const { chat, host } = this.context;
        if (role === 'assistant') {
            this.error = stopReason === 'error' ? errorMessage ?? nls.localize('claude/pi/modelFailed', 'The model failed.') : undefined;
            chat.endText(this.error ? 'failed' : 'done');
            host.update({ tokens: { output: (host.info.tokens?.output ?? 0) + (usage?.output ?? 0), thinking: 0 } });
            if (stopReason === 'length') {
                chat.notify('warning', nls.localize('claude/pi/cutOff', 'The reply was cut off at the model\'s limit.'));
            }
        } else if (role === 'custom' && display) {
            chat.notify('info', textOf(rest.content));
        }
    }

    protected endCompaction(summary?: string, error?: string): void {
        if (summary !== undefined) {
            this.context.chat.notify('compaction', nls.localize('claude/pi/compacted', 'The conversation was compacted.'), summary);
        } else if (error) {
            this.context.chat.notify('warning', error);
        }
    }
}
