import { Emitter, generateUuid } from '@theia/core';
import { inject, injectable } from '@theia/core/shared/inversify';
import { SessionHandle } from '../session/session-handle';
import { EditorContextService } from '../window/editor-context-service';

/** The prompt that the user is writing in one session. */
@injectable()
export class ComposerModel {
    @inject(SessionHandle) protected readonly session!: SessionHandle;
    @inject(EditorContextService) readonly editorContext!: EditorContextService;

    protected readonly onDidChangeEmitter = new Emitter<void>();
    readonly onDidChange = this.onDidChangeEmitter.event;

    text = '';
    protected input?: HTMLTextAreaElement;
    protected wantsFocus = false;

    readonly setInput = (input: HTMLTextAreaElement | null): void => {
        this.input = input ?? undefined;
        if (this.wantsFocus) {
            this.focus();
        }
    };

    focus(): void {
        this.wantsFocus = !this.input;
        this.input?.focus();
    }

    setText(text: string): void {
        this.text = text;
        this.onDidChangeEmitter.fire();
    }

    /** Puts a prompt back for editing, in front of whatever has been typed since. */
    takeBack(text: string): void {
        this.setText([text, this.text].filter(Boolean).join('\n'));
    }

    async send(): Promise<void> {
        const { text, session } = this;
        if (!text.trim() || !session.model.running) {
            return;
        }
        this.setText('');
        const context = session.model.info.shareContext ? this.editorContext.context : undefined;
        if (!await session.request((server, id) => server.send(id, { id: generateUuid(), text, context }))) {
            this.takeBack(text);
        }
    }
}
