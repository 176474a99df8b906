import { createHash } from 'node:crypto';

const MAX_NAME_LENGTH = 64;
const PLAIN = /^[\w-]+$/;
const WRAPPED_ID = /^toolu_proxy[\da-f]+_([\w-]+)$/;
/** Shorter ids, such as `call_0`, come again in later turns. */
const MIN_UNIQUE_LENGTH = 16;

function shorten(text: string, length: number): string {
    return `${text.replace(/[^\w-]/g, '_').slice(0, length - 9)}_${createHash('sha256').update(text).digest('hex').slice(0, 8)}`;
}

/** The same in every request, so the provider's prompt cache holds. */
export function upstreamName(name: string): string {
    return name.length <= MAX_NAME_LENGTH && PLAIN.test(name) ? name : shorten(name, MAX_NAME_LENGTH);
}

/** The CLI needs plain ids that are unique in a conversation. Any other is wrapped with `unique`, which is hexadecimal. */
export function clientCallId(id: string, unique: string): string {
    return id.length >= MIN_UNIQUE_LENGTH && PLAIN.test(id) ? id : `toolu_proxy${unique}_${Buffer.from(id).toString('base64url')}`;
}

export function upstreamCallId(id: string, maxLength: number): string {
    const wrapped = WRAPPED_ID.exec(id);
    const original = wrapped ? Buffer.from(wrapped[1], 'base64url').toString() : id;
    return original.length <= maxLength ? original : shorten(original, maxLength);
}
