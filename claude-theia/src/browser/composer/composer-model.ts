import { Emitter, generateUuid, nls } from '@theia/core';
import { inject, injectable } from '@theia/core/shared/inversify';
import { Attachment, MAX_UPLOAD_BYTES } from '../../common/prompt';
import { SessionActions } from '../session/session-actions';
import { SessionHandle } from '../session/session-handle';
import { EditorContextService } from '../window/editor-context-service';

export interface Draft {
    readonly text: string;
    readonly attachments: readonly Attachment[];
}

const EMPTY: Draft = { text: '', attachments: [] };

/** The prompt that the user is writing in one session. */
@injectable()
export class ComposerModel {
    @inject(SessionActions) protected readonly actions!: SessionActions;
    @inject(SessionHandle) protected readonly session!: SessionHandle;
    @inject(EditorContextService) protected readonly editorContext!: EditorContextService;

    protected readonly onDidChangeEmitter = new Emitter<void>();
    readonly onDidChange = this.onDidChangeEmitter.event;
    protected readonly onDidSendEmitter = new Emitter<void>();
    readonly onDidSend = this.onDidSendEmitter.event;

    draft = EMPTY;
    protected input?: HTMLTextAreaElement;
    protected wantsFocus = false;
    protected uploading?: Promise<unknown>;

    readonly setInput = (input: HTMLTextAreaElement | null): void => {
        this.input = input ?? undefined;
        if (this.wantsFocus) {
            this.focus();
        }
    };

    get isEmpty(): boolean {
        return !this.draft.text.trim() && this.draft.attachments.length === 0;
    }

    focus(): void {
        this.wantsFocus = !this.input;
        this.input?.focus();
    }

    change(draft: Partial<Draft>): void {
        this.draft = { ...this.draft, ...draft };
        this.onDidChangeEmitter.fire();
    }

    attach(...added: Attachment[]): void {
        const byPlace = new Map([...this.draft.attachments, ...added].map(attachment => [`${attachment.lines}:${attachment.path}`, attachment]));
        this.change({ attachments: [...byPlace.values()] });
    }

    /** Attaches files from the user's own machine, which the backend may not be able to see. */
    upload(files: readonly File[]): void {
        this.uploading = Promise.all([this.uploading, ...files.map(file => this.session.request(async (server, id) => {
            if (file.size > MAX_UPLOAD_BYTES) {
                throw new Error(nls.localize('claude/upload/tooLarge', '{0} is larger than {1} MB, the limit for an attachment.', file.name, MAX_UPLOAD_BYTES / 2 ** 20));
            }
            this.attach({ kind: 'file', path: await server.upload(id, file.name, new Uint8Array(await file.arrayBuffer())) });
        }))]);
    }

    /** Puts a prompt back for editing, in front of whatever has been typed since. */
    takeBack({ text, attachments = [] }: { text: string; attachments?: readonly Attachment[] }): void {
        this.change({ text: [text, this.draft.text].filter(Boolean).join('\n') });
        this.attach(...attachments);
    }

    async send(): Promise<void> {
        await this.uploading;
        const { draft } = this;
        if (!this.isEmpty && this.session.model.running) {
            this.change(EMPTY);
            await this.submit(draft);
        }
    }

    /** Sends a prompt and leaves the draft alone, unless the prompt is refused and has to come back. */
    async submit(prompt: Draft): Promise<void> {
        const { info } = this.session.model;
        if (this.session.key.view === 'chat' && prompt.text.trim().toLowerCase() === '/login') {
            return this.actions.signIn();
        }
        const context = info.shareContext ? this.editorContext.context : undefined;
        const sent = this.session.request((server, id) => server.send(id, { id: generateUuid(), ...prompt, context }));
        this.onDidSendEmitter.fire();
        if (!await sent) {
            this.takeBack(prompt);
        } else if (info.signIn === 'missing' && !prompt.text.startsWith('/')) {
            this.actions.signIn();
        }
    }
}
