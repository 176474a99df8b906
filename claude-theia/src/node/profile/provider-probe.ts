import { nls } from '@theia/core/lib/common/nls';
import { inject, injectable } from '@theia/core/shared/inversify';
import * as z from 'zod';
import { Profile } from '../../common/profile.js';
import { MASK, redactText } from '../process/redact.js';
import { ChatGptSignIn } from './chatgpt-sign-in.js';
import { keyHeaders, messagesBase, openAiEndpoint } from './endpoint.js';
import { callService } from './network.js';
import { baseUrlOf, requiredKey } from './profile-fields.js';
import { ProfileStore } from './profile-store.js';

const listing = z.union([
    z.object({ data: z.array(z.object({ id: z.string() })) }).transform(({ data }) => data.map(({ id }) => id)),
    z.object({ models: z.array(z.object({ slug: z.string(), visibility: z.string().default('list') })) })
        .transform(({ models }) => models.filter(({ visibility }) => visibility === 'list').map(({ slug }) => slug))
]);

/** Asks a profile's provider for its models, which costs nothing and shows whether address and key are right. */
@injectable()
export class ProviderProbe {
    @inject(ChatGptSignIn) protected readonly signIn!: ChatGptSignIn;
    @inject(ProfileStore) protected readonly store!: ProfileStore;

    async test(profile: Profile): Promise<string> {
        if (profile.connection === 'claude-managed' || profile.connection === 'subscription-token') {
            await (profile.connection === 'subscription-token' && this.store.revealKey(requiredKey(profile)));
            return nls.localize('claude/probe/managed', 'Nothing is missing here. Only Claude Code itself can try this sign-in, when a session starts.');
        }
        const models = await this.models(profile);
        const missing = profile.models?.filter(({ id, alias }) => alias && !models.includes(id)).map(({ id }) => id) ?? [];
        if (missing.length > 0) {
            throw new Error(nls.localize('claude/probe/missing', 'The connection works, but the provider does not list: {0}', missing.join(', ')));
        }
        return nls.localize('claude/probe/works', 'The connection works. Models listed: {0}.', models.length);
    }

    async models(profile: Profile): Promise<string[]> {
        const anthropic = profile.connection === 'api-key' || profile.connection === 'claude-compatible';
        const key = profile.connection === 'chatgpt' ? await this.signIn.token(profile) : profile.apiKey && await this.store.revealKey(profile.apiKey);
        const url = anthropic ? messagesBase(baseUrlOf(profile)) : openAiEndpoint(baseUrlOf(profile), 'models');
        url.pathname = anthropic ? `${url.pathname.replace(/\/$/, '')}/v1/models` : url.pathname.replace(/\/deployments\/[^/]+(?=\/models$)/, '');
        const headers = { ...anthropic && { 'anthropic-version': '2023-06-01' }, ...key && (profile.connection === 'api-key' ? { 'x-api-key': key } : keyHeaders(url, key)) };
        const { ok, status, text, json } = await callService(profile, url, { headers });
        const { data } = listing.safeParse(json);
        if (ok && data) {
            return data;
        }
        const said = redactText(key ? text.replaceAll(key, MASK) : text).replace(/\s+/g, ' ').slice(0, 200);
        const place = url.origin + url.pathname;
        throw new Error(status === 401 || status === 403
            ? nls.localize('claude/probe/key', '{0} refused the key ({1}): {2}', url.host, status, said)
            : ok || status === 404
                ? nls.localize('claude/probe/address', '{0} is not a list of models ({1}). Check the base URL. If this provider has no list, add the models by hand.', place,
                    status)
                : nls.localize('claude/probe/status', '{0} answered {1}: {2}', place, status, said));
    }
}
