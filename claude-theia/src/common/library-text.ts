import { nls } from '@theia/core/lib/common/nls';

/** The start of a prompt on one line, at most `length` characters long. */
export function excerpt(text: string, length: number): string {
    // A table draws hundreds of these at each key, and a prompt can be a pasted log.
    const [start] = new RegExp(`(?:\\s*\\S){0,${2 * length + 1}}`).exec(text)!;
    const characters = [...start.replace(/\s+/g, ' ').trim()];
    return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function shortcutTaken(owner: string): string {
    return nls.localize('claude/favorites/taken', 'The shortcut conflicts with that of the favorite "{0}".', excerpt(owner, 40));
}

/** As yyyy-MM-dd HH:mm, in local time. */
export function formatMinute(time: number): string {
    return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

/** The first moment after a local day written as yyyy-MM-dd. Undefined if there is no such day. */
export function endOfDay(text: string): number | undefined {
    const day = new Date(`${text}T12:00`);
    return /^\d{4}-\d\d-\d\d$/.test(text) && !isNaN(day.getTime()) && formatMinute(day.getTime()).startsWith(text) ? day.setHours(24) : undefined;
}
