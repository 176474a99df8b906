import { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { JSONRPCMessage, RequestId } from '@modelcontextprotocol/sdk/types.js';
import { ServerResponse } from 'node:http';
import { tryJson } from '../../common/try-json.js';
import { wellFormed } from '../process/well-formed.js';

/** Clients give up on a response that stays silent, and an approval can take hours. */
const KEEP_ALIVE_MS = 5000;

interface Incoming {
    readonly id?: RequestId;
    readonly method: string;
    readonly params?: Record<string, unknown>;
}

interface Exchange {
    /** The id that the client chose. */
    readonly id: RequestId;
    readonly response: ServerResponse;
}

/**
 * MCP's streamable HTTP without sessions, for one server that outlives its requests. The SDK's own transport needs a new server for each
 * request in that mode, which takes longer than most tools. A quick answer goes out as JSON, and a slow one on an event stream.
 */
export class HttpTransport implements Transport {
    onmessage?: (message: JSONRPCMessage) => void;

    /** By an id of our own, since two clients can share a token. */
    protected readonly exchanges = new Map<RequestId, Exchange>();
    protected count = 0;

    async start(): Promise<void> { }

    async close(): Promise<void> { }

    serve(body: Buffer, response: ServerResponse): void {
        const message = this.parse(body);
        if (message?.method === 'notifications/cancelled') {
            this.exchanges.forEach(exchange => exchange.id === message.params?.requestId && exchange.response.destroy());
        }
        if (message?.id === undefined) {
            response.writeHead(message ? 202 : 400).end();
            return;
        }
        const requestId = ++this.count;
        const keepAlive = setInterval(() => (response.headersSent ? response : response.writeHead(200, { 'content-type': 'text/event-stream' })).write(':\n\n'), KEEP_ALIVE_MS);
        this.exchanges.set(requestId, { id: message.id, response });
        response.on('close', () => {
            clearInterval(keepAlive);
            if (this.exchanges.delete(requestId)) {
                this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
            }
        });
        this.onmessage?.({ jsonrpc: '2.0', id: requestId, method: message.method, params: message.params });
    }

    async send(message: JSONRPCMessage): Promise<void> {
        const ownId = 'id' in message ? message.id ?? 0 : 0;
        const exchange = this.exchanges.get(ownId);
        if (exchange) {
            const [{ response }, json] = [exchange, JSON.stringify({ ...message, id: exchange.id }, wellFormed)];
            this.exchanges.delete(ownId);
            if (response.headersSent) {
                response.end(`data: ${json}\n\n`);
            } else {
                response.setHeader('content-type', 'application/json').end(json);
            }
        }
    }

    protected parse(body: Buffer): Incoming | undefined {
        const message = tryJson(body.toString()) as { method?: unknown; params?: unknown } | null | undefined;
        return typeof message?.method === 'string' && !Array.isArray(message.params) && typeof (message.params ?? {}) === 'object' ? message as Incoming : undefined;
    }
}
