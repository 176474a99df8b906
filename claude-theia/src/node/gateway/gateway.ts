import { nls } from '@theia/core/lib/common/nls';
import { BackendApplicationContribution } from '@theia/core/lib/node/backend-application';
import express from '@theia/core/shared/express';
import { injectable } from '@theia/core/shared/inversify';
import { randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, IncomingMessage, Server, ServerResponse } from 'node:http';
import { AddressInfo } from 'node:net';
import { errorMessage } from '../../common/error-message.js';
import { DebugLog } from '../process/debug-log.js';
import { wellFormed } from '../process/well-formed.js';

/** A hook's body can hold a reviewed file twice over, escaped. */
const MAX_BODY_BYTES = 160 * 1024 * 1024;
const ADDRESS = /^\/([^/?]+)\/([^/?]+)([^?]*)/;

/** `signal` aborts when the caller hangs up. The request's JSON body is parsed already. */
export type GatewayHandler = (request: express.Request, response: express.Response, signal: AbortSignal) => Promise<void>;

/** `path` is what follows the mount's own URL, less the query. The handler must not throw. */
export type MountHandler = (path: string, body: Buffer, request: IncomingMessage, response: ServerResponse) => void;

type Listener = (request: IncomingMessage, response: ServerResponse, path: string) => void;

/** One session's share of the gateway. The agent's shell can read the token, so a route may raise a question but never answer one. */
export interface GatewayAccess {
    readonly headers: { readonly Authorization: string };
    /** Serves POST requests, and returns their URL. */
    route(name: string, handler: GatewayHandler): string;
    /** Serves POST requests to any path below the URL that it returns, without the cost of Express. */
    mount(name: string, handler: MountHandler): string;
    dispose(): void;
}

/** Logs a request's body and what is written back. */
function logTraffic(name: string, body: unknown, response: ServerResponse, log: DebugLog): void {
    const readable = (data: unknown): unknown => data instanceof Uint8Array ? Buffer.from(data).toString() : data;
    if (log.enabled) {
        log.write(`${name} <`, readable(body));
        for (const method of ['write', 'end'] as const) {
            const original = response[method].bind(response) as (...args: unknown[]) => never;
            response[method] = (chunk?: unknown, ...rest: unknown[]) => {
                log.write(`${name} >`, typeof chunk === 'function' ? '' : readable(chunk));
                return original(chunk, ...rest);
            };
        }
    }
}

/** In the shape of the Messages API's errors, so that an agent shows the cause. */
function refuseBody(response: ServerResponse): void {
    const error = { type: 'request_too_large', message: `The request is larger than ${MAX_BODY_BYTES / 2 ** 20} MB, the most that the IDE takes.` };
    response.writeHead(413, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }));
}

function routeListener(name: string, handler: GatewayHandler, log: DebugLog): Listener {
    // Express would answer with a page that holds the stack.
    const fail: express.ErrorRequestHandler = (error, _request, response, next) =>
        response.headersSent ? next(error) : error?.status === 413 ? refuseBody(response) : void response.status(error?.status ?? 500).end(errorMessage(error));
    const app = express().set('json replacer', wellFormed).post('/:id/:name', express.json({ limit: MAX_BODY_BYTES }), (request, response, next) => {
        const hangUp = new AbortController();
        response.on('close', () => hangUp.abort());
        logTraffic(name, request.body, response, log);
        return handler(request, response, hangUp.signal).catch(next);
    }).use(fail);
    return (request, response) => app(request, response);
}

function mountListener(name: string, handler: MountHandler, log: DebugLog): Listener {
    return (request, response, path) => {
        const chunks: Buffer[] = [];
        let size = 0;
        const finish = (): void => {
            const body = Buffer.concat(chunks.splice(0));
            logTraffic(name, body, response, log);
            handler(path, body, request, response);
        };
        const take = (chunk: Buffer): void => {
            chunks.push(chunk);
            if ((size += chunk.length) > MAX_BODY_BYTES) {
                request.off('data', take).off('end', finish);
                refuseBody(response);
            }
        };
        request.on('data', take).on('end', finish);
    };
}

/** The loopback server that agents call for hooks, tools and the proxy. It is apart from Theia's own port, which is public in hosted set-ups. */
@injectable()
export class Gateway implements BackendApplicationContribution {
    protected readonly sessions = new Map<string, { authorization: Buffer; routes: Map<string, Listener> }>();
    /** By the port that was asked for, so that a change of the preference leaves running sessions alone. */
    protected readonly servers = new Map<number, Promise<Server>>();

    async open(wanted: number, log: DebugLog): Promise<GatewayAccess> {
        const server = this.servers.get(wanted) ?? this.listen(wanted);
        this.servers.set(wanted, server);
        const { port } = (await server).address() as AddressInfo;
        const id = randomUUID();
        const headers = { Authorization: `Bearer ${randomBytes(32).toString('base64url')}` };
        const routes = new Map<string, Listener>();
        this.sessions.set(id, { authorization: Buffer.from(headers.Authorization), routes });
        const add = (name: string, listener: Listener): string => {
            routes.set(name, listener);
            return `http://127.0.0.1:${port}/${id}/${name}`;
        };
        return {
            headers,
            route: (name, handler) => add(name, routeListener(name, handler, log)),
            mount: (name, handler) => add(name, mountListener(name, handler, log)),
            dispose: () => this.sessions.delete(id)
        };
    }

    async onStop(): Promise<void> {
        (await Promise.all(this.servers.values())).forEach(server => server.close().closeAllConnections());
    }

    protected async listen(port: number): Promise<Server> {
        const server = createServer((request, response) => this.serve(request, response)).listen(port, '127.0.0.1');
        await once(server, 'listening').catch(error => {
            this.servers.delete(port);
            throw new Error(nls.localize('claude/gateway/port', 'Port {0} cannot be used ({1}). Change claude.gateway.port, or set it to 0.', port, error.code));
        });
        return server;
    }

    protected serve(request: IncomingMessage, response: ServerResponse): void {
        const [, id = '', name = '', path = ''] = ADDRESS.exec(request.url ?? '') ?? [];
        const status = this.refusal(request, id);
        const listener = status ? undefined : this.sessions.get(id)?.routes.get(name);
        if (!listener) {
            response.writeHead(status ?? 404).end();
        } else if (Number(request.headers['content-length']) > MAX_BODY_BYTES) {
            refuseBody(response);
        } else {
            listener(request, response, path);
        }
    }

    protected refusal({ headers, socket, method }: IncomingMessage, id: string): number | undefined {
        // Agents send no Origin, and any web page does. A foreign Host means that a name was rebound to loopback.
        if (headers.origin !== undefined || headers.host !== `127.0.0.1:${socket.localPort}`) {
            return 403;
        }
        const expected = this.sessions.get(id)?.authorization;
        const given = Buffer.from(headers.authorization ?? '');
        if (expected?.length !== given.length || !timingSafeEqual(expected, given)) {
            return 401;
        }
        return method === 'POST' ? undefined : 405;
    }
}
