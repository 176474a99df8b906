import { GatewayAccess } from '../gateway/gateway';
import { Upstream } from './upstream';

/** Serves the Messages API for one session, and gives its base URL. */
export function serveProxy(gateway: GatewayAccess, upstream: Upstream): string {
    return gateway.route('proxy', async (_, response) => void response.status(501).json({ type: 'error', error: { type: 'api_error', message: upstream.baseUrl } }));
}
