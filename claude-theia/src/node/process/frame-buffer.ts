const BEGIN = '\x1b[?2026h';
const END = '\x1b[?2026l';

/** A program that never ends its frame must not freeze the screen, or fill the memory. */
const MAX_HOLD_MS = 250;
const MAX_HOLD_LENGTH = 4_000_000;

/** Holds output from the start of a synchronised frame to its end. Theia's xterm.js 5 ignores those marks and would paint half a frame. */
export class FrameBuffer {
    protected held = '';
    protected timer?: NodeJS.Timeout;

    constructor(protected readonly release: (data: string) => void) { }

    push(data: string): void {
        this.held += data;
        const open = this.held.indexOf(BEGIN, this.held.lastIndexOf(END) + 1);
        this.flush(this.held.length > MAX_HOLD_LENGTH ? undefined : open >= 0 ? open : this.partialMark());
        if (this.held) {
            this.timer ??= setTimeout(() => this.flush(), MAX_HOLD_MS);
        }
    }

    flush(length = this.held.length): void {
        if (length > 0) {
            const ready = this.held.slice(0, length);
            this.held = this.held.slice(length);
            clearTimeout(this.timer);
            this.timer = undefined;
            this.release(ready);
        }
    }

    /** Where the output ends in what could be the first bytes of a frame. */
    protected partialMark(): number | undefined {
        const escape = this.held.lastIndexOf('\x1b');
        return escape >= 0 && BEGIN.startsWith(this.held.slice(escape)) ? escape : undefined;
    }
}
