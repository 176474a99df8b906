import { URI } from '@theia/core';

/** An `@path`, with quotes around a path that has spaces. */
export const MENTION = /((?<!\S)@(?:"[^"\n]*"?|[^\s"]+))/;

export function quotePath(path: string): string {
    return /\s/.test(path) ? `"${path}"` : path;
}

/** The mention that is being typed at the caret: where it starts and ends, and its path so far. */
export function mentionAt(text: string, caret: number): { range: [number, number]; typed: string } | undefined {
    const match = /(?<!\S)@(?:"([^"\n]*)|([^\s"]*))$/.exec(text.slice(Math.max(0, caret - 1000), caret));
    return match ? { range: [caret - match[0].length, caret + Number(match[1] !== undefined && text[caret] === '"')], typed: match[1] ?? match[2] } : undefined;
}

const SOURCE_ROOT = /(?:^|\/)src\/[^/]+\/(?:java|kotlin|scala|groovy)\/(.+)$/;

/** What dropping a file or folder types into a prompt. */
export function droppedText(uri: URI, isFolder: boolean, cwd: URI): string {
    const inside = cwd.relative(uri)?.toString();
    if (inside === undefined) {
        return `@${quotePath(uri.path.fsPath())}`;
    }
    return isFolder && SOURCE_ROOT.exec(inside)?.[1].replaceAll('/', '.') || quotePath(inside || '.');
}
