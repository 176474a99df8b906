import MarkdownIt from '@theia/core/shared/markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { lazy } from '../../common/lazy.js';

export type Token = ReturnType<MarkdownIt['parse']>[number];

/** Link definitions, by label. */
export type References = Record<string, unknown>;

/** Tokens never become HTML, and the renderer decides what a link may do. */
const createParser = (linkify: boolean): MarkdownIt => Object.assign(new MarkdownIt({ html: false, linkify }), { validateLink: () => true });

/** A table's cell has no way to break a line but `<br>`, which models use freely. */
function breakLines(cell: Token): void {
    const like = (token: Token, fields: Partial<Token>): Token => Object.assign(Object.create(token), fields);
    cell.children = cell.children!.flatMap(token => token.type !== 'text' ? token
        : token.content.split(/(<br ?\/?>)/i).map((content, index) => like(token, index % 2 ? { type: 'hardbreak', content: '' } : { content })));
}

const parser = lazy(() => {
    // CommonMark takes `**注意：**これ` for plain asterisks, since no space follows.
    const created = createParser(true).use(cjkFriendly as () => void);
    created.core.ruler.after('inline', 'cell_breaks', ({ tokens }) => tokens.forEach((token, index) => /^t[dh]_open$/.test(token.type) && breakLines(tokens[index + 1])));
    // Without this, README.md would be a site in Moldova.
    created.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
    return created;
});

const blockParser = lazy(() => {
    const created = createParser(false);
    created.core.ruler.enableOnly(['normalize', 'block']);
    return created;
});

export function parseMarkdown(source: string, references: References = {}): Token[] {
    return parser().parse(source, { references: { ...references } });
}

/** The lines on which top-level blocks start. Definitions in the source are added to `references`. */
export function blockStarts(source: string, references: References = {}): number[] {
    return blockParser().parse(source, { references }).filter(({ level, nesting }) => level === 0 && nesting >= 0).map(({ map }) => map![0]);
}

/** The text that a reader sees, with a line break after each block. */
export function readableText(tokens: readonly Token[], softBreak = '\n'): string {
    return tokens.map(({ type, children, content, block }) =>
        (children ? readableText(children, softBreak) : type === 'softbreak' ? softBreak : type.endsWith('break') ? '\n' : content) + (block ? '\n' : '')).join('');
}
