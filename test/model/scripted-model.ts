import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { ModelRequest, type RequestKind } from './model-request';
import { type Block, sendJson, sendStream, sendWhole } from './reply';

export type Reply = Block | Block[] | { status: number; error: string };
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

/** The Messages API on loopback. It answers each kind of request from its own list of steps, then from `fallback`. */
export class ScriptedModel {
    readonly requests: ModelRequest[] = [];
    readonly fallback: Record<RequestKind, Step> = {
        turn: 'Done.',
        subagent: 'Subagent done.',
        title: '{"title":"Scripted session"}',
        suggestion: '',
        side: 'A side answer.',
        compaction: '<summary>A summary.</summary>',
        probe: 'ok'
    };
    private readonly steps = new Map<RequestKind, Step[]>();
    private readonly server = createServer((request, response) => this.serve(request, response).catch(error => {
        if (!response.destroyed) {
            console.error('The model script failed:', error);
            response.destroy();
        }
    }));

    static async start() {
        const model = new ScriptedModel();
        await once(model.server.listen(0, '127.0.0.1'), 'listening');
        return model;
    }

    get url() {
        return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    }

    /** The requests of the main conversation. */
    get turns() {
        return this.requests.filter(request => request.kind === 'turn');
    }

    script(...steps: Step[]) {
        this.scriptFor('turn', ...steps);
    }

    scriptFor(kind: RequestKind, ...steps: Step[]) {
        this.steps.set(kind, [...this.steps.get(kind) ?? [], ...steps]);
    }

    stop() {
        this.server.close().closeAllConnections();
    }

    private async serve(incoming: IncomingMessage, response: ServerResponse) {
        const path = new URL(incoming.url, this.url).pathname;
        if (path !== '/v1/messages') {
            return sendJson(response, { input_tokens: 100 }, path === '/v1/messages/count_tokens' ? 200 : 404);
        }
        const request = new ModelRequest(incoming.headers, await json(incoming));
        this.requests.push(request);
        const step = this.steps.get(request.kind)?.shift() ?? this.fallback[request.kind];
        const reply = typeof step === 'function' ? await step(request) : step;
        if (typeof reply === 'object' && 'status' in reply) {
            return sendJson(response, { type: 'error', error: { type: 'api_error', message: reply.error } }, reply.status);
        }
        return request.body.stream ? sendStream(response, request.body.model, [reply].flat()) : sendWhole(response, request.body.model, String(reply));
    }
}
