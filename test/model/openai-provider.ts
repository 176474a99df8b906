import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { chatEvents, responsesEvents, sse } from './provider-events';
import { providerRefusal, type ProviderRules } from './provider-rules';
import { type Block, sendJson } from './reply';

export interface ProviderRequest {
    url: string;
    headers: IncomingHttpHeaders;
    /** Absent for the list of models, as is the body. */
    api?: 'chat' | 'responses';
    body?;
    /** Why it was answered with 400 or 401 before any step was used. */
    refusal?: string;
    closed: Promise<unknown>;
}

/** Blocks are streamed in the format that was asked for. `events` are streamed as they are. */
export type ProviderReply = Block | Block[] | { events: Iterable<object | string> | AsyncIterable<object | string> } | { status: number; body?: unknown; headers?: object };
export type ProviderStep = ProviderReply | ((request: ProviderRequest) => ProviderReply | Promise<ProviderReply>);

export interface ProviderOptions extends ProviderRules {
    /** If set, any other key gets 401. */
    key?: string;
    models?: string[];
    /** Takes any request, as another agent than Claude Code may send fields that the rules do not know. */
    lenient?: boolean;
    /** Sent with each streamed reply. */
    headers?: Record<string, string>;
    /** Answers a request that is not part of the conversation, such as one for a title. */
    aside?(body): string | undefined;
}

const isSuggestion = body => JSON.stringify((body.messages ?? body.input).findLast(item => item.role === 'user') ?? '').includes('SUGGESTION MODE');

/** An OpenAI-style provider on loopback. It refuses what real ones refuse, and answers the rest from its steps, then from `fallback`. */
export class OpenAiProvider {
    readonly requests: ProviderRequest[] = [];
    fallback: ProviderStep = 'Done.';
    private readonly steps: ProviderStep[] = [];
    private readonly server = createServer((request, response) => this.serve(request, response).catch(error => {
        if (!response.destroyed) {
            console.error('The provider script failed:', error);
            response.destroy();
        }
    }));

    private constructor(readonly options: ProviderOptions) { }

    static async start(options: ProviderOptions = {}) {
        const provider = new OpenAiProvider(options);
        await once(provider.server.listen(0, '127.0.0.1'), 'listening');
        return provider;
    }

    /** The base URL, with its `/v1`. */
    get url() {
        return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    }

    /** The accepted requests of the main conversation, which are known by their tools. */
    get turns() {
        return this.requests.filter(({ body, refusal }) => body?.tools && !refusal && !isSuggestion(body) && this.options.aside?.(body) === undefined);
    }

    /** The CLI's requests for a title, for a suggestion or to probe a model use up no step. */
    script(...steps: ProviderStep[]) {
        this.steps.push(...steps);
    }

    stop() {
        this.server.close().closeAllConnections();
    }

    private async serve(incoming: IncomingMessage, response: ServerResponse) {
        const { url, headers } = incoming;
        const { key, subscription, models = ['scripted'] } = this.options;
        const path = url.split('?')[0];
        const api = path.endsWith('/chat/completions') ? 'chat' : path.endsWith('/responses') ? 'responses' : undefined;
        const request: ProviderRequest = { url, headers, api, closed: new Promise(resolve => response.on('close', resolve)), body: api && await json(incoming) };
        this.requests.push(request);
        const given = headers['api-key'] ?? headers.authorization?.replace('Bearer ', '');
        const wrongKey = key !== undefined && given !== key;
        request.refusal = wrongKey ? `Incorrect API key provided: ${given}` : api && !this.options.lenient && providerRefusal(api, request.body, this.options);
        if (request.refusal) {
            return sendJson(response, { error: { message: request.refusal, type: 'invalid_request_error' } }, wrongKey ? 401 : 400);
        }
        if (!api) {
            const list = subscription ? { models: models.map(slug => ({ slug, display_name: slug, visibility: 'list' })) } : { object: 'list', data: models.map(id => ({ id })) };
            return path.endsWith('/models') ? sendJson(response, list) : sendJson(response, { error: { message: 'Not found.' } }, 404);
        }
        const step = this.options.aside?.(request.body) ?? this.aside(request.body) ?? this.steps.shift() ?? this.fallback;
        const reply = typeof step === 'function' ? await step(request) : step;
        if (typeof reply === 'object' && 'status' in reply) {
            return response.writeHead(reply.status, { ...reply.headers }).end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
        }
        const events = typeof reply === 'object' && 'events' in reply ? reply.events : (api === 'chat' ? chatEvents : responsesEvents)([reply].flat(), request.body.model);
        response.writeHead(200, { ...!subscription && { 'content-type': 'text/event-stream' }, ...this.options.headers }).flushHeaders();
        await pipeline(Readable.from(events).map(sse), response);
    }

    private aside({ tools, response_format: format, text, ...body }) {
        if (isSuggestion(body)) {
            return '';
        }
        const limit = body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens;
        return tools ? undefined : (format?.json_schema ?? text?.format)?.schema.properties?.title ? '{"title":"Scripted session"}' : limit <= 16 ? 'ok' : undefined;
    }
}
