import { SessionEvent } from '../../common/session-model';
import { SessionUpdate } from '../../common/session-protocol';

/** Under one frame, so batching never shows, yet a fast stream costs each window at most a hundred messages a second. */
const BATCH_MS = 10;

/** Numbers a session's events and sends them on: the first after a pause at once, later ones in batches. */
export class EventStream {
    protected sequence = 0;
    protected waiting: SessionEvent[] = [];
    protected timer?: NodeJS.Timeout;

    constructor(protected readonly publish: (update: SessionUpdate) => void) { }

    push(event: SessionEvent): void {
        this.waiting.push(event);
        if (!this.timer) {
            this.tick();
        }
    }

    /** Sends what waits, and returns the number of the last update. A snapshot taken now has that number. */
    flush(): number {
        if (this.waiting.length > 0) {
            this.publish({ sequence: ++this.sequence, events: this.waiting.splice(0) });
        }
        return this.sequence;
    }

    protected tick(): void {
        this.timer = this.waiting.length > 0 ? setTimeout(() => this.tick(), BATCH_MS) : undefined;
        this.flush();
    }
}
