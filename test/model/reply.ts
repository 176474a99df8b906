import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';

/** A string is a text block. `pieces` streams a text in parts, at the pace of the iterable. Only Responses has a tool's `namespace` and free-form `input`. */
export type Block =
    | string
    | { pieces: AsyncIterable<string> | Iterable<string> }
    | { thinking: string }
    | { tool: string; input: object | string; namespace?: string };

export const tool = (name: string, input: object = {}): Block => ({ tool: name, input });
export const ideTool = (name: string, input: object = {}): Block => tool(`mcp__theia__${name}`, input);

const USAGE = { input_tokens: 1200, output_tokens: 1, cache_read_input_tokens: 300, cache_creation_input_tokens: 0 };

function message(model: string, content: object[]) {
    return { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content, stop_reason: null, usage: USAGE };
}

export function sendJson(response: ServerResponse, body: object, status = 200) {
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function sendWhole(response: ServerResponse, model: string, text: string) {
    sendJson(response, { ...message(model, [{ type: 'text', text }]), stop_reason: 'end_turn' });
}

/** Writes the blocks as the server-sent events of the Messages API. */
export async function sendStream(response: ServerResponse, model: string, blocks: Block[]) {
    const send = (type: string, data: object = {}) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send('message_start', { message: message(model, []) });
    let stop = 'end_turn';
    for (const [index, given] of blocks.entries()) {
        const block = typeof given === 'string' ? { pieces: [given] } : given;
        const start = (content_block: object) => send('content_block_start', { index, content_block });
        const add = (delta: object) => send('content_block_delta', { index, delta });
        if ('pieces' in block) {
            start({ type: 'text', text: '' });
            for await (const text of block.pieces) {
                if (response.destroyed) {
                    return;
                }
                add({ type: 'text_delta', text });
            }
        } else if ('thinking' in block) {
            start({ type: 'thinking', thinking: '', signature: '' });
            add({ type: 'thinking_delta', thinking: block.thinking });
            add({ type: 'signature_delta', signature: 'c2NyaXB0ZWQ=' });
        } else {
            stop = 'tool_use';
            start({ type: 'tool_use', id: `toolu_${randomUUID().replaceAll('-', '')}`, name: block.tool, input: {} });
            add({ type: 'input_json_delta', partial_json: JSON.stringify(block.input) });
        }
        send('content_block_stop', { index });
    }
    send('message_delta', { delta: { stop_reason: stop }, usage: { output_tokens: 42 } });
    send('message_stop');
    response.end();
}
