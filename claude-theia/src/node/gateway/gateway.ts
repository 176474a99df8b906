import { nls } from '@theia/core/lib/common/nls';
import { BackendApplicationContribution } from '@theia/core/lib/node/backend-application';
import express from '@theia/core/shared/express';
import { injectable } from '@theia/core/shared/inversify';
import { randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, Server } from 'node:http';
import { AddressInfo } from 'node:net';
import { DebugLog } from '../process/debug-log';

/** A hook's body can hold a reviewed file twice over, escaped. */
const MAX_BODY = '160mb';

/** `signal` aborts when the caller hangs up. The request's JSON body is parsed already. */
export type GatewayHandler = (request: express.Request, response: express.Response, signal: AbortSignal) => Promise<void>;

/** One session's share of the gateway. The agent's shell can read the token, so a route may raise a question but never answer one. */
export interface GatewayAccess {
    readonly headers: { readonly Authorization: string };
    /** Serves POST requests, and returns their URL. */
    route(name: string, handler: GatewayHandler): string;
    dispose(): void;
}

/** Logs a route's requests and what it writes back. */
function logged(name: string, handler: GatewayHandler, log: DebugLog): GatewayHandler {
    return (request, response, signal) => {
        if (log.enabled) {
            log.write(`${name} <`, request.body);
            for (const method of ['write', 'end'] as const) {
                const original = response[method].bind(response) as (...args: unknown[]) => never;
                response[method] = (chunk?: unknown, ...rest: unknown[]) => {
                    log.write(`${name} >`, chunk instanceof Uint8Array ? Buffer.from(chunk).toString() : typeof chunk === 'string' ? chunk : '');
                    return original(chunk, ...rest);
                };
            }
        }
        return handler(request, response, signal);
    };
}

/** The loopback server that agents call for hooks and tools. It is apart from Theia's own port, which is public in hosted set-ups. */
@injectable()
export class Gateway implements BackendApplicationContribution {
    protected readonly sessions = new Map<string, { authorization: Buffer; routes: Map<string, GatewayHandler> }>();
    /** By the port that was asked for, so that a change of the preference leaves running sessions alone. */
    protected readonly servers = new Map<number, Promise<Server>>();

    async open(wanted: number, log: DebugLog): Promise<GatewayAccess> {
        const server = this.servers.get(wanted) ?? this.listen(wanted);
        this.servers.set(wanted, server);
        const { port } = (await server).address() as AddressInfo;
        const id = randomUUID();
        const headers = { Authorization: `Bearer ${randomBytes(32).toString('base64url')}` };
        const routes = new Map<string, GatewayHandler>();
        this.sessions.set(id, { authorization: Buffer.from(headers.Authorization), routes });
        return {
            headers,
            route: (name, handler) => {
                routes.set(name, logged(name, handler, log));
                return `http://127.0.0.1:${port}/${id}/${name}`;
            },
            dispose: () => this.sessions.delete(id)
        };
    }

    async onStop(): Promise<void> {
        (await Promise.all(this.servers.values())).forEach(server => server.close().closeAllConnections());
    }

    protected async listen(port: number): Promise<Server> {
        const app = express();
        app.all('/:id/:name', (request, response, next) => {
            const status = this.refusal(request);
            return status ? response.sendStatus(status) : next();
        }, express.json({ limit: MAX_BODY }), (request, response, next) => {
            const hangUp = new AbortController();
            response.on('close', () => hangUp.abort());
            const handler = this.sessions.get(request.params.id)?.routes.get(request.params.name);
            return handler ? handler(request, response, hangUp.signal).catch(next) : next();
        });
        const server = createServer(app).listen(port, '127.0.0.1');
        await once(server, 'listening').catch(error => {
            this.servers.delete(port);
            throw new Error(nls.localize('claude/gateway/port', 'Port {0} cannot be used ({1}). Change claude.gateway.port, or set it to 0.', port, error.code));
        });
        return server;
    }

    protected refusal({ headers, socket, params, method }: express.Request): number | undefined {
        // Agents send no Origin, and any web page does. A foreign Host means that a name was rebound to loopback.
        if (headers.origin !== undefined || headers.host !== `127.0.0.1:${socket.localPort}`) {
            return 403;
        }
        const expected = this.sessions.get(params.id)?.authorization;
        const given = Buffer.from(headers.authorization ?? '');
        if (expected?.length !== given.length || !timingSafeEqual(expected, given)) {
            return 401;
        }
        return method === 'POST' ? undefined : 405;
    }
}
