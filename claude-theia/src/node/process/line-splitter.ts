/** A line can hold a reviewed file several times over, escaped. */
const MAX_LINE_LENGTH = 256 * 1024 * 1024;

/** Cuts text into lines. Only a line feed ends one: Node's readline also breaks at characters that JSON leaves unescaped. */
export class LineSplitter {
    protected rest = '';

    constructor(protected readonly onLine: (line: string) => void) { }

    /** Throws if a line is past the limit. */
    push(text: string): void {
        const lines = text.split('\n');
        lines[0] = this.rest + lines[0];
        this.rest = lines.pop()!;
        lines.forEach(line => this.onLine(line));
        if (this.rest.length > MAX_LINE_LENGTH) {
            this.rest = '';
            throw new Error(`A line is longer than ${MAX_LINE_LENGTH} characters.`);
        }
    }
}
