import type { IncomingHttpHeaders } from 'node:http';

export type RequestKind = 'turn' | 'subagent' | 'title' | 'suggestion' | 'side' | 'compaction' | 'probe';

function textOf(content): string {
    return typeof content === 'string' ? content : (content ?? []).map(block => block.text ?? textOf(block.content)).join('\n');
}

/** One call of the Messages API, as the CLI made it. */
export class ModelRequest {
    constructor(readonly headers: IncomingHttpHeaders, readonly body) { }

    /** Everything since the model last spoke: the prompt or tool results, and what the CLI added to them. */
    get news(): string {
        const { messages } = this.body;
        return messages.slice(messages.findLastIndex(message => message.role === 'assistant') + 1).map(message => textOf(message.content)).join('\n');
    }

    get conversation(): string {
        return this.body.messages.map(message => textOf(message.content)).join('\n');
    }

    /** The content blocks of the last user message. */
    get blocks() {
        const { content } = this.body.messages.findLast(message => message.role === 'user');
        return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    }

    get toolResults(): string[] {
        return this.blocks.filter(block => block.type === 'tool_result').map(block => textOf(block.content));
    }

    get kind(): RequestKind {
        if (!this.body.tools?.length) {
            return this.body.stream ? 'title' : 'probe';
        }
        const marks = { 'SUGGESTION MODE': 'suggestion', 'side question': 'side', 'TEXT ONLY': 'compaction' } as const;
        const asked = textOf(this.blocks.filter(block => block.type === 'text'));
        return Object.entries(marks).find(([mark]) => asked.includes(mark))?.[1] ?? (this.headers['x-claude-code-agent-id'] ? 'subagent' : 'turn');
    }
}
