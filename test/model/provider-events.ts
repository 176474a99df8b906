import { randomUUID } from 'node:crypto';
import type { Block } from './reply';

const piecesOf = block => typeof block === 'string' ? [block] : block.pieces;
const newCallId = () => `call_${randomUUID().replaceAll('-', '').slice(0, 24)}`;

export function chatChunk(delta: object, finish_reason: string = null, model = 'scripted') {
    return { id: 'chatcmpl-scripted', object: 'chat.completion.chunk', created: 1_800_000_000, model, choices: [{ index: 0, delta, logprobs: null, finish_reason }] };
}

export function sse(event: object | string) {
    return typeof event === 'string' ? `data: ${event}\n\n` : `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}

/** The blocks as Chat Completions streams them. */
export async function* chatEvents(blocks: Block[], model: string) {
    const chunk = (delta: object, finish?: string) => chatChunk(delta, finish, model);
    let calls = 0;
    yield chunk({ role: 'assistant', content: '' });
    for (const block of blocks) {
        if (typeof block === 'string' || 'pieces' in block) {
            for await (const content of piecesOf(block)) {
                yield chunk({ content });
            }
        } else if ('thinking' in block) {
            yield chunk({ reasoning_content: block.thinking });
        } else {
            const [index, json] = [calls++, JSON.stringify(block.input)];
            yield chunk({ tool_calls: [{ index, id: newCallId(), type: 'function', function: { name: block.tool, arguments: '' } }] });
            yield* [json.slice(0, 5), json.slice(5)].map(piece => chunk({ tool_calls: [{ index, function: { arguments: piece } }] }));
        }
    }
    yield chunk({}, calls ? 'tool_calls' : 'stop');
    yield { ...chunk({}), choices: [], usage: { prompt_tokens: 1500, completion_tokens: 42, total_tokens: 1542, prompt_tokens_details: { cached_tokens: 300 } } };
    yield '[DONE]';
}

/** The blocks as Responses streams them. As with a subscription, the final event does not repeat the output. */
export async function* responsesEvents(blocks: Block[], model: string) {
    yield { type: 'response.created', response: { model, status: 'in_progress', output: [] } };
    for (const [output_index, block] of blocks.entries()) {
        const event = (type: string, fields: object) => ({ type: `response.${type}`, output_index, ...fields });
        if (typeof block === 'string' || 'pieces' in block) {
            const item = { type: 'message', role: 'assistant', phase: output_index === blocks.length - 1 ? 'final_answer' : 'commentary' };
            let text = '';
            yield event('output_item.added', { item: { ...item, content: [] } });
            for await (const delta of piecesOf(block)) {
                text += delta;
                yield event('output_text.delta', { delta });
            }
            yield event('output_item.done', { item: { ...item, content: [{ type: 'output_text', text }] } });
        } else if ('thinking' in block) {
            yield event('output_item.added', { item: { type: 'reasoning', summary: [] } });
            yield event('reasoning_summary_text.delta', { summary_index: 0, delta: block.thinking });
            const summary = [{ type: 'summary_text', text: block.thinking }];
            yield event('output_item.done', { item: { type: 'reasoning', summary, encrypted_content: `sealed:${block.thinking}` } });
        } else if (typeof block.input === 'string') {
            yield event('output_item.done', { item: { type: 'custom_tool_call', call_id: newCallId(), name: block.tool, input: block.input } });
        } else {
            const item = { type: 'function_call', call_id: newCallId(), name: block.tool, namespace: block.namespace, arguments: JSON.stringify(block.input) };
            yield event('output_item.added', { item: { ...item, arguments: '' } });
            yield event('function_call_arguments.delta', { delta: item.arguments });
            yield event('output_item.done', { item });
        }
    }
    const usage = { input_tokens: 1500, output_tokens: 42, total_tokens: 1542, input_tokens_details: { cached_tokens: 300 } };
    yield { type: 'response.completed', response: { id: `resp_${randomUUID()}`, model, status: 'completed', output: [], usage } };
}
