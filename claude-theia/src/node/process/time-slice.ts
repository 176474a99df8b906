import { setImmediate } from 'node:timers/promises';

/** Short enough that the other sessions' output and keys are not held up. */
const SLICE_MS = 3;

/** Lets a long loop give way to other work. */
export class TimeSlice {
    protected start = performance.now();

    get over(): boolean {
        return performance.now() - this.start > SLICE_MS;
    }

    async pause(): Promise<void> {
        await setImmediate();
        this.start = performance.now();
    }
}
