/** A line can hold a reviewed file several times over, escaped. */
const MAX_LINE_LENGTH = 256 * 1024 * 1024;

/** Cuts text into lines. Only a line feed ends one: Node's readline also breaks at characters that JSON leaves unescaped. */
export class LineSplitter {
    /** Undefined within a line that is past the limit. */
    protected rest: string | undefined = '';

    constructor(protected readonly onLine: (line: string) => void, protected readonly maxLength = MAX_LINE_LENGTH) { }

    /** Throws as soon as a line passes the limit. No part of that line is given, and the lines around it are. */
    push(text: string): void {
        let tooLong = false;
        for (const [index, piece] of text.split('\n').entries()) {
            if (index > 0) {
                const line = this.rest;
                this.rest = '';
                if (line !== undefined) {
                    this.onLine(line);
                }
            }
            if (this.rest !== undefined) {
                this.rest = this.rest.length + piece.length > this.maxLength ? undefined : this.rest + piece;
                tooLong ||= this.rest === undefined;
            }
        }
        if (tooLong) {
            throw new Error(`A line is longer than ${this.maxLength} characters.`);
        }
    }
}
