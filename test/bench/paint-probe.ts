import type { JSHandle, Page } from '@playwright/test';

const PAINT_TIMEOUT = 120_000;

/** Times are those of `Date.now()`, which the page and the scripted model share. */
interface Readings {
    /** When Enter was last pressed. */
    enter: number;
    /** When each word was first painted. */
    painted: Record<string, number>;
    /** How many frames painted a change of the transcript. */
    frames: number;
    /** What each long task since Enter took beyond 50 ms, summed. */
    blocking: number;
}

/** Runs in the page. */
function observe({ transcript, words }: { transcript: string; words: string[] }) {
    const readings: Readings = { enter: 0, painted: {}, frames: 0, blocking: 0 };
    const clock = (time: number) => Date.now() - (performance.now() - time);
    addEventListener('keydown', ({ key, timeStamp }) => key === 'Enter' && Object.assign(readings, { enter: clock(timeStamp), blocking: 0 }), { capture: true });
    new PerformanceObserver(list => list.getEntries().filter(({ startTime, duration }) => clock(startTime + duration) > readings.enter)
        .forEach(({ duration }) => readings.blocking += duration - 50)).observe({ type: 'longtask' });

    // A new ResizeObserver reports in the frame that draws a change, also one made in an animation callback. A message posted from there follows the paint.
    const unpainted = new Set<string>();
    const frame = new ResizeObserver(() => {
        frame.disconnect();
        channel.port2.postMessage([...unpainted]);
        unpainted.clear();
    });
    const channel = new MessageChannel();
    channel.port1.onmessage = ({ data }) => {
        readings.frames++;
        data.forEach(word => readings.painted[word] ??= Date.now());
    };
    new MutationObserver(records => {
        const texts = records.flatMap(({ type, target, addedNodes }) => type === 'characterData' ? [target] : [...addedNodes]).map(node => node.textContent);
        words.filter(word => !readings.painted[word] && texts.some(text => text.includes(word))).forEach(word => unpainted.add(word));
        frame.observe(document.documentElement);
    }).observe(document.querySelector(transcript), { subtree: true, childList: true, characterData: true });
    return readings;
}

/** Watches a transcript, ours or the peer's, for words that occur only in replies. */
export class PaintProbe {
    private constructor(private readonly page: Page, private readonly readings: JSHandle<Readings>) { }

    static async attach(page: Page, transcript: string, words: string[]) {
        return new PaintProbe(page, await page.evaluateHandle(observe, { transcript, words }));
    }

    read() {
        return this.readings.jsonValue();
    }

    async waitFor(word: string) {
        await this.page.waitForFunction(({ readings, wanted }) => readings.painted[wanted], { readings: this.readings, wanted: word }, { polling: 100, timeout: PAINT_TIMEOUT });
        return this.read();
    }
}
