import { escapeRegExpCharacters } from '@theia/core/lib/common/strings';

/** Nobody steps through more, and one letter in a long text has millions. */
export const MAX_HITS = 10_000;

export function queryPattern(query: string): RegExp {
    return new RegExp(escapeRegExpCharacters(query), 'giu');
}

/** The places in an element's text that a global pattern matches, also across the borders of its children. */
export function findRanges(root: Node, pattern: RegExp): Range[] {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const pieces: { node: Text; end: number }[] = [];
    let text = '';
    while (walker.nextNode()) {
        text += (walker.currentNode as Text).data;
        pieces.push({ node: walker.currentNode as Text, end: text.length });
    }
    let at = 0;
    const place = (offset: number, edge: number): [Text, number] => {
        while (pieces[at].end < offset + edge) {
            at++;
        }
        const { node, end } = pieces[at];
        return [node, offset - end + node.length];
    };
    return Array.from(text.matchAll(pattern), match => {
        const range = new Range();
        range.setStart(...place(match.index, 1));
        range.setEnd(...place(match.index + match[0].length, 0));
        return range;
    });
}

/** Marks search hits without changing the page. Called with nothing, it takes the marks away. */
export function markRanges(all: readonly Range[] = [], current?: Range): void {
    CSS.highlights.set('claude-find', new Highlight(...all));
    CSS.highlights.set('claude-find-current', new Highlight(...current ? [current] : []));
}

/** Brings a range to the middle of each box that scrolls around it, up to `outermost`. */
export function scrollToRange(range: Range, outermost: Element): void {
    for (let box = range.startContainer.parentElement; box && outermost.contains(box); box = box.parentElement) {
        const [place, frame] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
        box.scrollBy(place.right > frame.right || place.left < frame.left ? place.left - frame.left - frame.width / 2 : 0, place.top - frame.top - frame.height / 2);
    }
}

/** Calls `mark` now and whenever text under `root` is drawn or coloured, which replaces what the marks were on. Gives the way to stop and unmark. */
export function whileDrawing(root: Node, mark: () => void): () => void {
    let frame = 0;
    const markSoon = (): void => {
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(mark);
    };
    const observer = new MutationObserver(markSoon);
    observer.observe(root, { subtree: true, childList: true, characterData: true });
    markSoon();
    return () => {
        observer.disconnect();
        cancelAnimationFrame(frame);
        markRanges();
    };
}
