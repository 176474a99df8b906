import { nls } from '@theia/core/lib/common/nls';
import debounce from '@theia/core/shared/lodash.debounce';
import { plainOutput } from '../../process/plain-output.js';

const REDRAW_MS = 100;
/** What a card shows of a command that is still running. */
const [TAIL_LINES, TAIL_LENGTH] = [10, 2000];

/** A command's output, for its card. */
export class CommandOutput {
    protected soFar?: string;
    protected readonly redraw = debounce(() => this.show(plainOutput(this.soFar!.slice(-TAIL_LENGTH)).trimEnd().split('\n').slice(-TAIL_LINES).join('\n')),
        REDRAW_MS, { leading: true, maxWait: REDRAW_MS });

    constructor(protected readonly show: (tail: string) => void) { }

    update(soFar: string): void {
        if (soFar !== (this.soFar ?? '')) {
            this.soFar = soFar;
            this.redraw();
        }
    }

    /** Gives the card's final text. An agent that is stopped may never report the whole output. */
    end(whole = this.soFar, exitCode?: number | null): string | undefined {
        this.redraw.cancel();
        const text = whole && plainOutput(whole);
        return exitCode ? `${nls.localize('claude/agents/exitCode', 'Exit code {0}', exitCode)}\n${text ?? ''}` : text;
    }
}
