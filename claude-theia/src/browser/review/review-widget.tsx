import { nls } from '@theia/core';
import { BaseWidget, codicon, Message, PanelLayout, Widget } from '@theia/core/lib/browser';
import * as React from '@theia/core/shared/react';
import { MonacoDiffEditor } from '@theia/monaco/lib/browser/monaco-diff-editor';
import { Answer, Approval } from '../../common/interaction';
import { ApprovalBar, Warning } from '../interaction/approval-bar';
import { Icon, IconButton } from '../session/icon-button';
import { ReactPart } from '../session/react-part';

/** One proposed edit: its diff, and the answers to it. */
export class ReviewWidget extends BaseWidget {
    protected readonly proposedVersion: number;

    constructor(readonly approval: Approval, protected readonly editor: MonacoDiffEditor, protected readonly answer: (answer: Answer) => void) {
        super();
        this.id = `claude-review:${approval.id}`;
        this.node.classList.add('claude-view', 'claude-review');
        this.node.tabIndex = -1;
        this.node.role = 'region';
        this.node.ariaLabel = this.title.label = this.title.caption = approval.title;
        this.title.iconClass = codicon('diff');
        this.title.closable = true;
        this.proposedVersion = editor.modifiedModel.textEditorModel.getAlternativeVersionId();
        this.toDispose.push(editor);

        const layout = this.layout = new PanelLayout();
        const diff = new Widget({ node: editor.node });
        diff.addClass('claude-diff');
        layout.addWidget(new ReactPart('claude-review-header', <>
            <div className='claude-card-title'>
                <Icon name='diff' />
                <span className='claude-spacer'>{approval.title}{approval.proposal?.part && ` (${approval.proposal.part})`}</span>
                <IconButton icon='close' label={nls.localize('claude/review/close', 'Close Review')} onClick={() => this.close()} />
            </div>
            <Warning>{approval.warning}</Warning>
        </>));
        layout.addWidget(diff);
        layout.addWidget(new ReactPart('claude-review-answers',
            <ApprovalBar acceptAll={approval.acceptAll} answer={given => answer(given.kind === 'accept' ? { ...given, text: this.editedText } : given)} />));
    }

    /** The right side, if the user has changed it. */
    get editedText(): string | undefined {
        const model = this.editor.modifiedModel.textEditorModel;
        return model.getAlternativeVersionId() === this.proposedVersion ? undefined : model.getValue(undefined, true);
    }

    restoreEdits(text: string): void {
        const model = this.editor.modifiedModel.textEditorModel;
        model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => []);
    }

    protected override onActivateRequest(message: Message): void {
        super.onActivateRequest(message);
        if (!this.node.contains(document.activeElement)) {
            this.node.focus();
        }
    }

    /** Closing declines. The widget goes when the backend has settled the approval. */
    protected override onCloseRequest(): void {
        this.answer({ kind: 'decline' });
    }
}
