import { z } from 'zod';
import { AgentTask } from '../../../../common/session-info';
import { AgentHost } from '../../../session/agent-backend';
import { MessageTable, on } from './message-table';

const CHARACTERS_PER_TOKEN = 4;
/** The counter moves in steps of this many tokens, so that it does not double the events of a stream. */
const TOKEN_STEP = 25;

const task = { task_id: z.string(), description: z.string(), task_type: z.string().optional() };
const delta = z.object({ text: z.string().optional(), partial_json: z.string().optional() });

/** Follows where a turn stands: its status, tokens and tasks. */
export class ProgressMapper {
    /** `counted` is what the API has reported; `guessed` is for the reply that is streaming. */
    protected output = { counted: 0, guessed: 0 };
    protected thinking = 0;
    protected readonly tasks = new Map<string, AgentTask>();

    readonly table: MessageTable = {
        // A background task that ends starts a turn without a prompt.
        'system/status': on({ status: z.string().nullish() }, ({ status }) => status === 'requesting' && this.host.info.status === 'ready' && this.turnStarted()),
        'stream_event': on({ event: z.object({ delta: delta.optional(), usage: z.object({ output_tokens: z.number() }).optional() }) }, ({ event }) => {
            const { counted, guessed } = this.output;
            this.output = event.usage
                ? { counted: counted + event.usage.output_tokens, guessed: 0 }
                : { counted, guessed: guessed + (event.delta?.text ?? event.delta?.partial_json ?? '').length / CHARACTERS_PER_TOKEN };
            this.count(!!event.usage);
        }),
        'system/thinking_tokens': on({ estimated_tokens_delta: z.number() }, ({ estimated_tokens_delta }) => {
            this.thinking += estimated_tokens_delta;
            this.count(false);
        }),
        'assistant': on({ error: z.string().optional() }, ({ error }) => {
            const signIn = error === 'authentication_failed' ? this.host.info.signIn ?? 'refused' : undefined;
            return signIn !== this.host.info.signIn && this.host.update({ signIn });
        }),
        'system/task_started': on(task, ({ task_id: id, description, task_type }) => {
            this.tasks.set(id, { id, description, kind: task_type?.includes('agent') ? 'agent' : 'command' });
            this.host.update({ tasks: [...this.tasks.values()] });
        }),
        'system/task_updated': on({ task_id: z.string(), patch: z.object({ status: z.string().optional() }) }, ({ task_id, patch }) =>
            ['completed', 'failed', 'killed'].includes(patch.status ?? '') && this.taskEnded(task_id)),
        'system/task_notification': on({ task_id: z.string() }, ({ task_id }) => this.taskEnded(task_id)),
        'prompt_suggestion': on({ suggestion: z.string() }, ({ suggestion }) => this.host.info.status === 'ready' && this.host.update({ suggestion })),
        'result': () => this.host.update({ status: 'ready' })
    };

    constructor(protected readonly host: AgentHost) { }

    turnStarted(): void {
        this.output = { counted: 0, guessed: 0 };
        this.thinking = 0;
        this.host.update({ status: 'working', suggestion: undefined, tokens: undefined });
    }

    protected count(exact: boolean): void {
        const tokens = { output: Math.round(this.output.counted + this.output.guessed), thinking: this.thinking };
        const shown = this.host.info.tokens ?? { output: 0, thinking: 0 };
        if (exact || tokens.output + tokens.thinking >= shown.output + shown.thinking + TOKEN_STEP) {
            this.host.update({ tokens });
        }
    }

    protected taskEnded(id: string): void {
        if (this.tasks.delete(id)) {
            this.host.update({ tasks: [...this.tasks.values()] });
        }
    }
}
