import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { type Block, sendJson } from './reply';

/** Blocks are streamed as a model's reply, and `lines` as they are. */
export type OllamaReply = Block | Block[] | { lines: object[] } | { status: number; error: string };
export type OllamaStep = OllamaReply | ((request: { body }) => OllamaReply | Promise<OllamaReply>);

async function* replyLines(blocks: Block[], request: object) {
    const line = (fields: object) => ({ message: { role: 'assistant', content: '', ...fields }, done: false });
    for (const block of blocks) {
        if (typeof block === 'string' || 'pieces' in block) {
            for await (const content of typeof block === 'string' ? [block] : block.pieces) {
                yield line({ content });
            }
        } else {
            yield line('thinking' in block ? block : { tool_calls: [{ function: { name: block.tool, arguments: block.input } }] });
        }
    }
    yield { ...line({}), done: true, done_reason: 'stop', prompt_eval_count: Math.ceil(JSON.stringify(request).length / 4), eval_count: 42 };
}

/** The scripted model on loopback that a real Ollama server relays its chats to. */
export class OllamaModel {
    readonly turns: { body }[] = [];
    private readonly steps: OllamaStep[] = [];
    private readonly server = createServer((request, response) => this.serve(request, response).catch(error => {
        if (!response.destroyed) {
            console.error('The Ollama script failed:', error);
            response.destroy();
        }
    }));

    static async start() {
        const model = new OllamaModel();
        await once(model.server.listen(0, '127.0.0.1'), 'listening');
        return model;
    }

    get url() {
        return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    }

    script(...steps: OllamaStep[]) {
        this.steps.push(...steps);
    }

    stop() {
        this.server.close().closeAllConnections();
    }

    private async serve(incoming: IncomingMessage, response: ServerResponse) {
        if (!incoming.url.startsWith('/api/chat')) {
            return response.writeHead(404).end('Not found');
        }
        const request = { body: await json(incoming) as object };
        this.turns.push(request);
        const step = this.steps.shift() ?? 'Done.';
        const reply = typeof step === 'function' ? await step(request) : step;
        if (typeof reply === 'object' && 'status' in reply) {
            return sendJson(response, { error: reply.error }, reply.status);
        }
        const lines = typeof reply === 'object' && 'lines' in reply ? reply.lines : replyLines([reply].flat(), request.body);
        await pipeline(Readable.from(lines).map(line => `${JSON.stringify(line)}\n`), response);
    }
}
