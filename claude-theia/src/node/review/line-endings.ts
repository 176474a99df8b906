import { diffArrays } from 'diff';

/** A line diff is quadratic at worst. This keeps the backend responsive on a rewrite of a large file. */
export const DIFF_TIMEOUT_MS = 250;

export function toLf(text: string): string {
    return text.replaceAll('\r\n', '\n');
}

function splitLines(text: string): string[] {
    return text.split(/(?<=\n)/);
}

/** Gives LF `text` the line endings of `original`: a line that is in both keeps its own, and any other takes the more common kind. */
export function restoreEndings(original: string, text: string): string {
    if (!original.includes('\r\n')) {
        return text;
    }
    const lines = splitLines(original);
    const crlf = lines.filter(line => line.endsWith('\r\n')).length;
    const lf = lines.filter(line => line.endsWith('\n')).length - crlf;
    const usual = (part: string): string => crlf > lf ? part.replaceAll('\n', '\r\n') : part;
    if (lf === 0) {
        return usual(text);
    }
    const changes = diffArrays(lines.map(toLf), splitLines(text), { timeout: DIFF_TIMEOUT_MS });
    if (!changes) {
        throw new Error('The file mixes LF and CRLF line endings, and this change is too large to keep them. Make it in smaller steps.');
    }
    let next = 0;
    return changes.map(({ added, removed, value }) => {
        if (added) {
            return usual(value.join(''));
        }
        next += value.length;
        return removed ? '' : lines.slice(next - value.length, next).join('');
    }).join('');
}
