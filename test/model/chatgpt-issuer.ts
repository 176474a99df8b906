import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { sendJson } from './reply';

/** The token endpoint of "Sign in with ChatGPT". It checks PKCE, and takes each refresh token once. */
export class ChatGptIssuer {
    /** The grant type of each request. */
    readonly grants: string[] = [];
    lifetime = 3600;
    private asked: URLSearchParams;
    private round = 0;
    private readonly server = createServer(async (request, response) => {
        const form = new URLSearchParams(await text(request));
        this.grants.push(form.get('grant_type'));
        const proven = form.get('grant_type') === 'refresh_token'
            ? form.get('refresh_token') === `refresh-${this.round}`
            : createHash('sha256').update(form.get('code_verifier')).digest('base64url') === this.asked.get('code_challenge');
        if (!proven || form.get('client_id') !== 'issued-client' || request.url !== '/api/accounts/oauth/token') {
            return sendJson(response, { error: 'invalid_grant' }, 400);
        }
        const claims = Buffer.from(JSON.stringify({ sub: 'u1', email: 'user@example.com', nonce: this.asked.get('nonce') })).toString('base64url');
        sendJson(response, {
            access_token: `access-${++this.round}`, refresh_token: `refresh-${this.round}`, expires_in: this.lifetime, scope: this.asked.get('scope'), id_token: `e30.${claims}.x`
        });
    });

    static async start() {
        const issuer = new ChatGptIssuer();
        await once(issuer.server.listen(0, '127.0.0.1'), 'listening');
        return issuer;
    }

    get url() {
        return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    }

    /** Signs in at a link, and gives the address that the browser is sent on to. */
    signIn(link: string) {
        this.asked = new URL(link).searchParams;
        return `${this.asked.get('redirect_uri')}?${new URLSearchParams({ code: 'the-code', state: this.asked.get('state'), client_id: 'issued-client' })}`;
    }

    stop() {
        this.server.close().closeAllConnections();
    }
}
