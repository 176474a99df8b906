import { nls } from '@theia/core/lib/common/nls';
import { isObject } from '@theia/core/lib/common/types';
import { MASK, redactText } from '../process/redact.js';
import { Json, ReplyEvent } from './messages.js';

export type Headers = Readonly<Record<string, string | string[] | undefined>>;

const MAX_MESSAGE_LENGTH = 2000;
/** Local servers take any key, and masking one such as `ollama` would garble their messages. */
const MIN_KEY_LENGTH = 8;
const TYPES: Record<number, string> = {
    400: 'invalid_request_error', 401: 'authentication_error', 403: 'permission_error', 404: 'not_found_error', 413: 'request_too_large', 429: 'rate_limit_error',
    529: 'overloaded_error'
};
const OVERFLOW = /context_length_exceeded|maximum context length|exceeds the (available )?context (window|size)|reduce the length of the messages/i;
const QUOTA = /insufficient_quota|usage_limit_(reached|exceeded)|usage_not_included|billing_hard_limit/;
const OVERLOAD = /overloaded|subscription_sharing_(usage|user)_unavailable/i;
const UNIT_SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

/** A failure in the terms of the Messages API. */
export class ProxyError extends Error {
    /** `retryAfter` is in whole seconds. */
    constructor(readonly status: number, message: string, readonly retry = status >= 500, readonly retryAfter?: number) {
        super(message);
    }

    get overflow(): boolean {
        return this.message.startsWith('prompt is too long');
    }

    get headers(): Record<string, string> {
        return { 'x-should-retry': String(this.retry), ...this.retryAfter && { 'retry-after': String(this.retryAfter) } };
    }

    /** The provider's key is masked, since providers quote it in their errors. */
    masked(key?: string): string {
        return redactText((key && key.length >= MIN_KEY_LENGTH ? this.message.replaceAll(key, MASK) : this.message).slice(0, MAX_MESSAGE_LENGTH));
    }

    toEvent(key?: string): ReplyEvent {
        return { type: 'error', error: { type: TYPES[this.status] ?? 'api_error', message: this.masked(key) } };
    }
}

/** Reads the likes of `6m0s` and `250ms`. */
function duration(text: unknown): number {
    return [...String(text).matchAll(/([\d.]{1,20})(ms|h|m|s)/g)].reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_SECONDS[unit], 0);
}

function secondsToReset(error: Json, message: string, headers: Headers, now: number): number | undefined {
    const seconds = [
        Number(error.resets_at) - now / 1000, Number(error.resets_in_seconds), Number(headers['retry-after-ms']) / 1000, Number(headers['retry-after']),
        (Date.parse(String(headers['retry-after'])) - now) / 1000, duration(/try again in (\S+)/i.exec(message)?.[1]),
        Math.max(duration(headers['x-ratelimit-reset-requests']), duration(headers['x-ratelimit-reset-tokens']))
    ].find(value => value > 0 && value < 1e9);
    return seconds && Math.ceil(seconds);
}

/** The CLI compacts the conversation when it reads these very words. */
function tooLong(message: string): string {
    const [limit, used] = [/context (?:length|window|size) (?:is|of) (\d+)/i, /(?:resulted in|requested(?: about)?|request has) (\d+)/i].map(pattern => pattern.exec(message)?.[1]);
    return `prompt is too long: ${limit && used ? `${used} tokens > ${limit} maximum` : message}`;
}

/** Translates what a provider answered. For a failure inside a stream, `status` is 200. */
export function providerError(status: number, body: unknown, headers: Headers = {}, now = Date.now()): ProxyError {
    const outer = Array.isArray(body) ? body[0] : body;
    const inner = isObject(outer) ? outer.error ?? outer.detail ?? outer : outer;
    const error: Json = isObject(inner) ? inner : {};
    const words = typeof error.message === 'string' ? error.message : typeof inner === 'string' ? inner : JSON.stringify(inner);
    const message = `${words || `HTTP ${status}`}${typeof error.param === 'string' && !words.includes(error.param) ? ` (${error.param})` : ''}`;
    const all = `${error.code} ${error.type} ${message}`;
    const code = status === 200 && Number(error.code) >= 400 ? Number(error.code) : status;
    const wait = secondsToReset(error, message, headers, now);
    if (code >= 300 && code < 400) {
        return new ProxyError(400, nls.localize('claude/proxy/redirect', 'The provider redirects the request (HTTP {0}). Put its final address in the profile.', code));
    }
    if (QUOTA.test(all) || code === 402) {
        const reset = wait && nls.localize('claude/proxy/resets', 'The limit resets at {0}.', new Date(now + wait * 1000).toISOString().replace(/T(.{5}).*/, ' $1 UTC'));
        return new ProxyError(429, reset ? `${message} ${reset}` : message, false, wait);
    }
    if (code === 503 || code === 529 || OVERLOAD.test(all)) {
        return new ProxyError(529, message, true, wait);
    }
    if (code === 429 || code === 200 && /rate_limit/.test(all)) {
        return new ProxyError(429, message, true, wait);
    }
    if (OVERFLOW.test(all)) {
        return new ProxyError(400, tooLong(message));
    }
    const refused = code === 200 ? /invalid_(request|prompt)/.test(all) : code < 500 && code !== 408 && code !== 409;
    return new ProxyError(refused ? code in TYPES ? code : 400 : 500, message);
}
