import { Emitter } from '@theia/core';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import { Entry, TextEntry } from '../../common/entry.js';
import { Transcript } from '../../common/transcript.js';
import { ComposerModel } from '../composer/composer-model.js';
import { MarkdownSegments } from '../markdown/markdown-segments.js';
import { SessionHandle } from '../session/session-handle.js';
import { useEventValue, useService } from '../session/session-hooks.js';

/** A place in the transcript that must be drawn and unfolded. */
export interface Reveal {
    /** The entry's id, after those of the calls that it is nested in. */
    readonly path: readonly string[];
    readonly part: number;
}

/** How one tab shows its transcript. It outlives the rows, which come and go as they scroll. */
@injectable()
export class TranscriptState {
    @inject(ComposerModel) protected readonly composer!: ComposerModel;
    @inject(SessionHandle) protected readonly session!: SessionHandle;

    protected readonly onDidChangeEmitter = new Emitter<void>();
    /** Fires once a frame while the transcript keeps changing. */
    readonly onDidChange = this.onDidChangeEmitter.event;
    protected readonly onJumpEmitter = new Emitter<void>();
    /** Asks for the end to be shown once, even though the view is not following. */
    readonly onJump = this.onJumpEmitter.event;

    following = true;
    finding = false;
    dashboard = false;
    reveal?: Reveal;

    protected thinkingOpen = false;
    protected readonly folds = new Map<string, boolean>();
    protected readonly segments = new Map<string, MarkdownSegments>();
    protected changed = false;
    protected drawing = false;

    get transcript(): Transcript {
        return this.session.model.transcript;
    }

    @postConstruct()
    protected init(): void {
        this.session.onSnapshot(() => {
            this.segments.clear();
            this.redraw();
        });
        this.session.onEvent(event => {
            if (event.type === 'append') {
                this.segments.get(event.id)?.append(event.text);
            } else if (event.type === 'clear') {
                this.segments.clear();
                this.folds.clear();
            } else if (event.type === 'asked' || event.type === 'entry' && (event.entry.kind === 'user' || event.entry.kind === 'notice' && event.entry.topic === 'aside')) {
                this.onJumpEmitter.fire();
            }
            if (event.type !== 'info' && event.type !== 'wrote') {
                this.redraw();
            }
        });
        this.session.onDidShow(() => this.redraw());
        this.composer.onDidSend(() => this.set({ dashboard: false }));
    }

    set(values: Partial<Pick<TranscriptState, 'following' | 'finding' | 'dashboard' | 'reveal'>>): void {
        Object.assign(this, values);
        this.onDidChangeEmitter.fire();
    }

    isOpen(entry: Entry): boolean {
        return this.reveal?.path.includes(entry.id) || (this.folds.get(entry.id) ?? this.opensByItself(entry));
    }

    toggle(entry: Entry): void {
        this.folds.set(entry.id, !this.isOpen(entry));
        this.set({ reveal: this.reveal?.path.includes(entry.id) ? undefined : this.reveal });
    }

    toggleThinking(): void {
        this.thinkingOpen = !this.thinkingOpen;
        [...this.folds.keys()].filter(id => this.transcript.get(id)?.kind === 'thinking').forEach(id => this.folds.delete(id));
        this.set({});
    }

    segmentsOf({ id, text, state }: TextEntry): MarkdownSegments {
        const segments = this.segments.get(id) ?? new MarkdownSegments();
        this.segments.set(id, segments);
        return segments.update(text, state === 'running');
    }

    protected opensByItself(entry: Entry): boolean {
        switch (entry.kind) {
            case 'thinking': return this.thinkingOpen;
            case 'tool': return entry.state !== 'done' && !!entry.output || !!entry.diff || entry.does === 'agent' && entry.state === 'running';
            case 'notice': return entry.topic === 'aside' || entry.topic === 'mail' || entry.state === 'failed';
            default: return false;
        }
    }

    /** A change after a pause is drawn at once, so that the next frame has only to paint it. Out of sight, nothing is drawn. */
    protected redraw(): void {
        this.changed = true;
        if (!this.drawing) {
            this.drawing = true;
            queueMicrotask(() => this.draw());
        }
    }

    protected draw(): void {
        this.drawing = this.changed && this.session.watching;
        if (this.drawing) {
            this.changed = false;
            this.onDidChangeEmitter.fire();
            requestAnimationFrame(() => this.draw());
        }
    }
}

/** `select` must return a primitive, or a value that the state or the transcript holds. */
export function useTranscript<T>(select: (state: TranscriptState) => T): T {
    const state = useService(TranscriptState);
    return useEventValue(state.onDidChange, () => select(state));
}
