import { randomUUID } from 'node:crypto';
import { NoticeTopic, RunState, TextEntry } from '../../../common/entry.js';
import { SessionInfo } from '../../../common/session-info.js';
import { AgentHost } from '../../session/agent-backend.js';

/** Turns what an agent streams into rows of the transcript. */
export class ChatWriter {
    protected open?: { readonly id: string; readonly kind: TextEntry['kind'] };

    constructor(protected readonly host: AgentHost, protected readonly compacted: () => void) { }

    /** Adds to the row that is streaming, or starts one if that is of the other kind. */
    stream(kind: TextEntry['kind'], text: string): void {
        if (this.open?.kind === kind) {
            this.host.emit({ type: 'append', id: this.open.id, text });
        } else if (text.trim()) {
            this.endText();
            this.open = { id: randomUUID(), kind };
            this.host.emit({ type: 'entry', entry: { ...this.open, text, state: 'running' } });
        }
    }

    endText(state: RunState = 'done'): void {
        if (this.open) {
            this.host.emit({ type: 'patch', id: this.open.id, patch: { state } });
        }
        this.open = undefined;
    }

    notify(topic: NoticeTopic, text: string, detail?: string): void {
        this.endText();
        this.host.emit({ type: 'entry', entry: { kind: 'notice', id: randomUUID(), topic, text, detail } });
        if (topic === 'compaction') {
            this.compacted();
        }
    }

    /** Changes the gauges that it names. */
    gauge(usage: SessionInfo['usage']): void {
        this.host.update({ usage: { ...this.host.info.usage, ...usage } });
    }
}
