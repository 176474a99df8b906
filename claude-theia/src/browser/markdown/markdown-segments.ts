import { blockStarts, References } from './markdown-parser';

/** About half a screen. Only the last segment is parsed and drawn again as a reply grows. */
const SEGMENT_LENGTH = 1200;

/** One block longer than this cannot be cut, so it is redrawn only when it has grown by a share. That keeps the total work linear. */
const HUGE_LENGTH = 16_000;
const HUGE_GROWTH = 1.02;

/** Cuts a growing Markdown text between top-level blocks, into segments that render alone as they would in the whole. */
export class MarkdownSegments {
    /** Replaced when a definition changes, since any segment may use it. */
    references: References = {};

    /** Offsets and not strings: each slice would keep a copy of the whole text, as it was then, alive. */
    protected readonly starts = [0];
    protected text = '';
    protected settledReferences: References = {};

    get count(): number {
        return this.starts.length;
    }

    source(index: number): string {
        return this.text.slice(this.starts[index], this.starts[index + 1]);
    }

    /** `text` must start with the text of the last call. */
    update(text: string, growing: boolean): this {
        const start = this.starts.at(-1)!;
        const shown = this.text.length - start;
        if (text.length !== this.text.length && !(growing && shown > HUGE_LENGTH && text.length - start < shown * HUGE_GROWTH)) {
            this.text = text;
            this.cut(start);
            this.collectReferences(start);
        }
        return this;
    }

    protected cut(start: number): void {
        const tail = this.text.slice(start);
        if (tail.length <= SEGMENT_LENGTH) {
            return;
        }
        const lines = [0, ...Array.from(tail.matchAll(/\r\n?|\n/g), match => match.index + match[0].length)];
        // An unfinished line can still become anything, and the last block can still join the one before it.
        for (const line of blockStarts(tail.slice(0, lines.at(-1))).slice(1, -1)) {
            if (start + lines[line] - this.starts.at(-1)! >= SEGMENT_LENGTH) {
                this.starts.push(start + lines[line]);
            }
        }
    }

    protected collectReferences(from: number): void {
        const tail = this.starts.at(-1)!;
        if (this.text.includes(']:', from)) {
            blockStarts(this.text.slice(from, tail), this.settledReferences);
            const all = { ...this.settledReferences };
            blockStarts(this.text.slice(tail), all);
            this.references = JSON.stringify(all) === JSON.stringify(this.references) ? this.references : all;
        }
    }
}
