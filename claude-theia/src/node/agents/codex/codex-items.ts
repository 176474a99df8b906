import { nls } from '@theia/core/lib/common/nls';
import * as z from 'zod';
import { describeInput } from '../describe-input.js';
import { DriverContext } from '../driven/agent-driver.js';
import { RpcTable } from '../driven/rpc-peer.js';
import { ToolCard } from '../driven/tool-calls.js';
import { on } from '../message-handler.js';
import { shellScript } from './shell-script.js';

const threadItem = z.object({
    type: z.string(),
    id: z.string(),
    status: z.string().nullish(),
    text: z.string().optional(),
    command: z.string().optional(),
    aggregatedOutput: z.string().nullish(),
    exitCode: z.number().nullish(),
    changes: z.array(z.looseObject({ path: z.string() })).optional(),
    server: z.string().optional(),
    tool: z.string().optional(),
    arguments: z.unknown().optional(),
    result: z.object({ content: z.array(z.object({ text: z.string().optional() })) }).nullish().catch(undefined),
    error: z.object({ message: z.string() }).nullish().catch(undefined),
    query: z.string().optional(),
    path: z.string().optional()
});
export type ThreadItem = z.infer<typeof threadItem>;

/** Of a running command. Its end brings the whole output. */
const MAX_OUTPUT_LENGTH = 30_000;

const TODO_STATES = { pending: 'pending', inProgress: 'running', completed: 'done' } as const;
const planStep = z.object({ step: z.string(), status: z.enum(['pending', 'inProgress', 'completed']) });

export const commandCard = (command: string): ToolCard => ({ name: 'Shell', does: 'command', command });

/** Shows what a turn consists of: text, thinking, tool calls and the to-do list. */
export class CodexItems {
    /** A request for approval only refers to its item. */
    readonly running = new Map<string, ThreadItem>();

    constructor(protected readonly context: DriverContext) { }

    get handlers(): RpcTable {
        const { chat, host } = this.context;
        const stream = (kind: 'text' | 'thinking'): RpcTable[string] => on({ delta: z.string() }, ({ delta }) => chat.stream(kind, delta));
        return {
            'item/agentMessage/delta': stream('text'),
            'item/plan/delta': stream('text'),
            'item/reasoning/summaryTextDelta': stream('thinking'),
            'item/reasoning/textDelta': stream('thinking'),
            'item/reasoning/summaryPartAdded': () => chat.stream('thinking', '\n\n'),
            'item/commandExecution/outputDelta': on({ itemId: z.string(), delta: z.string() }, ({ itemId, delta }) => this.addOutput(itemId, delta)),
            'item/started': on({ item: threadItem }, ({ item }) => this.start(item)),
            'item/completed': on({ item: threadItem }, ({ item }) => this.complete(item)),
            'turn/plan/updated': on({ plan: z.array(planStep) }, ({ plan }) =>
                host.update({ todos: plan.map(({ step, status }, index) => ({ id: String(index), text: step, state: TODO_STATES[status] })) }))
        };
    }

    /** Codex leaves a slow command running when its turn ends. */
    keepCommands(stop: (id: string) => Promise<void>): void {
        this.running.forEach(({ id, command }) => command !== undefined && this.context.calls.keep(id, shellScript(command), () => stop(id)));
    }

    /** Codex does not report the end of a command that it has killed. */
    endKilled(ids = [...this.running.keys()]): void {
        ids.filter(id => this.running.delete(id)).forEach(id => this.context.calls.finish(id, { failed: true }));
    }

    protected start(item: ThreadItem): void {
        const card = this.cardOf(item);
        if (card) {
            this.running.set(item.id, item);
            this.context.calls.show(item.id, card);
        } else if (item.type === 'agentMessage' && item.text) {
            // A message that the model sends through a tool comes whole.
            this.context.chat.stream('text', item.text);
        }
    }

    protected addOutput(id: string, delta: string): void {
        const item = this.running.get(id);
        if (item) {
            item.aggregatedOutput = `${item.aggregatedOutput ?? ''}${delta}`.slice(-MAX_OUTPUT_LENGTH);
            this.context.calls.progress(id, item.aggregatedOutput);
        }
    }

    protected complete(item: ThreadItem): void {
        const { chat, calls } = this.context;
        const { type, id, status, aggregatedOutput, exitCode, error, result } = item;
        if (this.running.delete(id)) {
            // A search has its query only now.
            if (type === 'webSearch') {
                calls.show(id, this.cardOf(item)!);
            }
            const output = aggregatedOutput ?? error?.message ?? result?.content.flatMap(({ text }) => text ?? []).join('\n');
            calls.finish(id, { failed: status === 'failed' || status === 'declined', output, exitCode: exitCode ?? undefined });
        } else if (type === 'contextCompaction') {
            chat.notify('compaction', nls.localize('claude/codex/compacted', 'The conversation was compacted.'));
        } else if (type !== 'userMessage') {
            chat.endText();
        }
    }

    protected cardOf({ type, command = '', changes = [], server = '', tool = '', arguments: input, query, path }: ThreadItem): ToolCard | undefined {
        const ours = Object.hasOwn(this.context.launch.tools, server);
        switch (type) {
            case 'commandExecution':
                return commandCard(shellScript(command));
            case 'fileChange':
                return { name: 'Patch', does: 'edit', path: changes[0]?.path, input: changes.length > 1 ? changes.map(change => change.path).join('\n') : undefined };
            case 'mcpToolCall':
                return { name: ours ? tool : `${server}: ${tool}`, does: ours ? 'ide' : 'other', ...describeInput(input) };
            case 'webSearch':
                return { name: 'WebSearch', does: 'web', summary: query };
            case 'imageView':
                return { name: 'ViewImage', does: 'read', path };
            default:
                return undefined;
        }
    }
}
