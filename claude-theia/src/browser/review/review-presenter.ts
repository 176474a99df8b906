import { URI } from '@theia/core';
import { ApplicationShell, SplitPanel, Widget } from '@theia/core/lib/browser';
import { inject, injectable, interfaces } from '@theia/core/shared/inversify';
import { MonacoDiffEditor } from '@theia/monaco/lib/browser/monaco-diff-editor';
import { isMarkdown } from '../../common/ide-api';
import { Answer, Approval, ProposalSummary, ProposalTexts } from '../../common/interaction';
import { ProposalPreview } from '../preview/proposal-preview';
import { dockOptions } from '../session/dock';
import { UserSettingsService } from '../window/user-settings-service';
import { DiffEditorFactory } from './diff-editor-factory';
import { ReviewWidget } from './review-widget';

/** An edit that waits for the user. */
export interface ReviewRequest {
    readonly approval: Approval;
    readonly proposal: ProposalSummary;
    /** The right side as the user had it before a reload. */
    readonly draft?: string;
    /** The services of the session's tab. */
    readonly services: interfaces.Container;
    /** Undefined once the approval is gone. */
    texts(): Promise<ProposalTexts | undefined>;
    answer(answer: Answer): void;
}

/** It is disposed when the approval has been settled, from whichever window. */
export interface Review extends Widget {
    /** The right side, if the user has changed it. */
    readonly editedText?: string;
}

/** Makes the review of an edit, and puts it on the screen. A product can rebind it to do either in its own way. */
@injectable()
export class ReviewPresenter {
    @inject(ApplicationShell) protected readonly shell!: ApplicationShell;
    @inject(DiffEditorFactory) protected readonly editors!: DiffEditorFactory;
    @inject(UserSettingsService) protected readonly settings!: UserSettingsService;

    get inSeparateTab(): boolean {
        return this.settings.get('claude.diffInSeparateTab');
    }

    async create({ approval, proposal: { uri, extension = '', editable, summary, part }, draft, services, texts: read, answer }: ReviewRequest): Promise<Review> {
        const createEditor = async (): Promise<MonacoDiffEditor | undefined> => {
            const texts = await read();
            const editor = texts && await this.editors.create(new URI(uri + extension), texts, editable, !!summary);
            if (part && !editable) {
                // These are passages, whose lines would get numbers that no file has.
                editor?.diffEditor.updateOptions({ lineNumbers: 'off' });
            }
            return editor;
        };
        const widget = new ReviewWidget(approval, createEditor, answer, isMarkdown(uri) ? new ProposalPreview(services, new URI(uri), approval.id) : undefined);
        if (!summary || draft !== undefined) {
            await widget.load(draft);
        }
        return widget;
    }

    /** `slot` is the place for it inside the session's tab. A tab of its own opens beside the user's work, and covers nothing that has the focus. */
    async show(review: Review, tab: Widget, slot: SplitPanel): Promise<void> {
        if (!this.inSeparateTab) {
            slot.addWidget(review);
            return slot.setRelativeSizes([2, 3]);
        }
        const free = [...this.shell.mainPanel.tabBars()].map(bar => bar.currentTitle?.owner)
            .find(owner => owner && owner !== tab && !owner.node.contains(document.activeElement));
        await this.shell.addWidget(review, dockOptions(this.settings.get('claude.dock.diff'), free ? { ref: free } : { mode: 'split-left' }));
        await this.shell.revealWidget(review.id);
    }
}
