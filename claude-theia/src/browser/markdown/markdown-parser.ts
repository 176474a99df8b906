import MarkdownIt from '@theia/core/shared/markdown-it';

export type Token = ReturnType<MarkdownIt['parse']>[number];

/** Link definitions, by label. */
export type References = Record<string, unknown>;

const parser = new MarkdownIt({ html: false, linkify: true });
// Without this, README.md would be a site in Moldova.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// Tokens never become HTML, and the renderer decides what a link may do.
parser.validateLink = () => true;

const blockParser = new MarkdownIt({ html: false });
blockParser.core.ruler.enableOnly(['normalize', 'block']);
blockParser.validateLink = parser.validateLink;

export function parseMarkdown(source: string, references: References = {}): Token[] {
    return parser.parse(source, { references: { ...references } });
}

/** The lines on which top-level blocks start. Definitions in the source are added to `references`. */
export function blockStarts(source: string, references: References = {}): number[] {
    return blockParser.parse(source, { references }).filter(({ level, nesting }) => level === 0 && nesting >= 0).map(({ map }) => map![0]);
}

/** The text that a reader sees, with a line break after each block. */
export function readableText(tokens: readonly Token[], softBreak = '\n'): string {
    return tokens.map(({ type, children, content, block }) =>
        (children ? readableText(children, softBreak) : type === 'softbreak' ? softBreak : type.endsWith('break') ? '\n' : content) + (block ? '\n' : '')).join('');
}
