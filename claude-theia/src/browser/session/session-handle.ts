import { Emitter, nls } from '@theia/core';
import { Answer } from '../../common/interaction';
import { SessionKey } from '../../common/session-info';
import { SessionModel } from '../../common/session-model';
import { SessionOption, SessionServer, SessionUpdate } from '../../common/session-protocol';

/** This window's copy of one session. */
export class SessionHandle {
    model = new SessionModel();
    /** Grows with every change of the model. */
    version = 0;

    protected readonly onDidChangeEmitter = new Emitter<void>();
    readonly onDidChange = this.onDidChangeEmitter.event;
    protected readonly onOutputEmitter = new Emitter<{ data: string; reset?: boolean }>();
    readonly onOutput = this.onOutputEmitter.event;
    protected readonly onDidCloseEmitter = new Emitter<void>();
    readonly onDidClose = this.onDidCloseEmitter.event;

    /** Undefined while a snapshot is on its way. */
    protected sequence?: number;

    /** `report` shows the user an error. */
    constructor(readonly key: SessionKey, readonly server: SessionServer, protected readonly report: (error: unknown) => void) { }

    async attach(): Promise<void> {
        this.sequence = undefined;
        if (!await this.server.attach(this.key.id)) {
            const cause = nls.localize('claude/session/lost', 'This session ended when the IDE\'s backend stopped.');
            this.model = new SessionModel({ ...this.model.snapshot(), interactions: [] });
            this.model.apply({ type: 'info', info: { status: 'failed', failure: { kind: 'lost', cause } } });
            this.changed();
        }
    }

    receive(update: SessionUpdate): void {
        if ('snapshot' in update) {
            this.sequence = update.sequence;
            this.model = new SessionModel(update.snapshot);
            this.onOutputEmitter.fire({ data: update.screen ?? '', reset: true });
            this.changed();
        } else if (update.sequence - 1 === this.sequence) {
            this.sequence = update.sequence;
            for (const event of update.events) {
                this.model.apply(event);
                if (event.type === 'output') {
                    this.onOutputEmitter.fire(event);
                }
            }
            if (update.events.some(({ type }) => type !== 'output')) {
                this.changed();
            }
        } else if (this.sequence !== undefined) {
            this.attach();
        }
    }

    closed(): void {
        this.onDidCloseEmitter.fire();
    }

    /** Sends the backend an intent, and shows the user if it fails. Resolves to whether it succeeded. */
    async request(intent: (server: SessionServer, id: string) => Promise<unknown>): Promise<boolean> {
        try {
            await intent(this.server, this.key.id);
            return true;
        } catch (error) {
            this.report(error);
            return false;
        }
    }

    answer(interactionId: string, answer: Answer): void {
        this.request((server, id) => server.answer(id, interactionId, answer));
    }

    setOption(option: SessionOption, value: string): void {
        this.request((server, id) => server.setOption(id, option, value));
    }

    interrupt(): void {
        this.request((server, id) => server.interrupt(id));
    }

    protected changed(): void {
        this.version++;
        this.onDidChangeEmitter.fire();
    }
}
