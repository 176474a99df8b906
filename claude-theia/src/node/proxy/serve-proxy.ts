import { nls } from '@theia/core/lib/common/nls';
import { isObject } from '@theia/core/lib/common/types';
import { IncomingMessage, ServerResponse } from 'node:http';
import { errorMessage } from '../../common/error-message.js';
import { tryJson } from '../../common/try-json.js';
import { GatewayAccess } from '../gateway/gateway.js';
import { keyHeaders, openAiEndpoint } from '../profile/endpoint.js';
import { chatRequest } from './chat-request.js';
import { countTokens } from './count-tokens.js';
import { adapt, Dialect, dialectFor } from './dialect.js';
import { Exchange } from './exchange.js';
import { Json, MessagesRequest } from './messages.js';
import { ProxyError } from './proxy-error.js';
import { ReplyTranslator } from './reply-translator.js';
import { ReplyWriter, sendJson } from './reply-writer.js';
import { responsesRequest } from './responses-request.js';
import { Upstream } from './upstream.js';

/** A provider names one fault at a time, and a first request can have several. */
const MAX_ATTEMPTS = 6;
/** Our pings keep the CLI waiting, so a provider that has gone silent for good must be given up here. */
const MAX_SILENCE_MS = 30 * 60_000;

function parseRequest(body: Buffer): MessagesRequest {
    const request = tryJson(body.toString());
    if (!isObject<MessagesRequest>(request) || typeof request.model !== 'string' || !Array.isArray(request.messages)) {
        throw new ProxyError(400, nls.localize('claude/proxy/badRequest', 'The request must be a JSON object with "model" and "messages".'));
    }
    return request as MessagesRequest;
}

class MessagesProxy {
    /** By model. What a refusal teaches holds for the rest of the session. */
    protected readonly dialects = new Map<string, Dialect>();
    protected readonly endpoints: Record<Dialect['api'], URL>;
    /** Whether the user has been warned since the last request that worked. */
    protected warned = false;

    constructor(protected readonly upstream: Upstream) {
        this.endpoints = { chat: openAiEndpoint(upstream.baseUrl, 'chat/completions'), responses: openAiEndpoint(upstream.baseUrl, 'responses') };
    }

    async serve(path: string, body: Buffer, { headers }: IncomingMessage, response: ServerResponse): Promise<void> {
        try {
            if (path === '/v1/messages') {
                await this.forward(parseRequest(body), headers['x-claude-code-session-id']?.toString(), response);
            } else if (path === '/v1/messages/count_tokens') {
                sendJson(response, 200, { input_tokens: countTokens(parseRequest(body)) });
            } else {
                throw new ProxyError(404, nls.localize('claude/proxy/noPath', 'The proxy does not serve {0}.', path));
            }
        } catch (error) {
            const unreadable = nls.localize('claude/proxy/unreadable', 'The request cannot be translated: {0}', errorMessage(error));
            new ReplyWriter(response, false).fail(error instanceof ProxyError ? error : new ProxyError(400, unreadable));
        }
    }

    protected async forward(request: MessagesRequest, session: string | undefined, response: ServerResponse): Promise<void> {
        const writer = new ReplyWriter(response, !!request.stream);
        let dialect = this.dialects.get(request.model) ?? dialectFor(this.upstream, request.model);
        let key = await this.key();
        let refreshed = false;
        for (let attempt = 1; !response.destroyed; attempt++) {
            const sent = (dialect.api === 'chat' ? chatRequest : responsesRequest)(request, dialect, session);
            const failure = await this.call(request, dialect, sent, key, writer);
            if (!failure) {
                this.dialects.set(request.model, dialect);
                this.warned = false;
                return;
            }
            const mayRetry = attempt < MAX_ATTEMPTS && !writer.begun;
            const adapted = mayRetry && adapt(dialect, sent, failure);
            if (adapted) {
                dialect = adapted;
            } else if (mayRetry && failure.status === 401 && dialect.subscription && !refreshed) {
                refreshed = true;
                key = await this.key(key);
            } else {
                if (failure.retry && !response.destroyed && !this.warned) {
                    this.warned = true;
                    this.upstream.warn?.(failure.masked(key));
                }
                return writer.fail(failure, key);
            }
        }
    }

    protected key(refused?: string): Promise<string | undefined> {
        return this.upstream.key(refused).catch(error => Promise.reject(new ProxyError(401, errorMessage(error))));
    }

    /** No header of the CLI's goes along, and no redirect is followed, which would take the key elsewhere. */
    protected call(request: MessagesRequest, { api }: Dialect, sent: Json, key: string | undefined, writer: ReplyWriter): Promise<ProxyError | undefined> {
        const url = this.endpoints[api];
        return new Promise(settle => this.upstream.dispatcher.dispatch({
            origin: url.origin,
            path: url.pathname + url.search,
            method: 'POST',
            headers: { 'content-type': 'application/json', 'accept': 'text/event-stream', 'user-agent': 'claude-theia', ...key && keyHeaders(url, key) },
            body: JSON.stringify(sent),
            bodyTimeout: MAX_SILENCE_MS
        }, new Exchange(url.host, new ReplyTranslator(request, api), writer, settle)));
    }
}

/** Serves the Messages API for one session, and gives its base URL. Throws if the provider's address is not valid. */
export function serveProxy(gateway: GatewayAccess, upstream: Upstream): string {
    const proxy = new MessagesProxy(upstream);
    return gateway.mount('proxy', (path, body, request, response) => proxy.serve(path, body, request, response));
}
