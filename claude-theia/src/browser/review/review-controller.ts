import { Disposable, DisposableCollection, URI } from '@theia/core';
import { ApplicationShell, SplitPanel, Widget } from '@theia/core/lib/browser';
import { inject, injectable, interfaces } from '@theia/core/shared/inversify';
import { MonacoDiffEditor } from '@theia/monaco/lib/browser/monaco-diff-editor';
import { isMarkdown } from '../../common/ide-api';
import { Approval, ProposalSummary } from '../../common/interaction';
import { ProposalPreview } from '../preview/proposal-preview';
import { dockOptions } from '../session/dock';
import { OwnContainer } from '../session/react-part';
import { SessionHandle } from '../session/session-handle';
import { UserSettingsService } from '../window/user-settings-service';
import { DiffEditorFactory } from './diff-editor-factory';
import { ReviewWidget } from './review-widget';

/** The user's changes to a proposal, kept across a reload. */
export interface ReviewDraft {
    readonly id: string;
    readonly text: string;
}

/** Shows a session's oldest waiting edit as a review, inside its tab or in a tab of its own. */
@injectable()
export class ReviewController implements Disposable {
    @inject(ApplicationShell) protected readonly shell!: ApplicationShell;
    @inject(DiffEditorFactory) protected readonly editors!: DiffEditorFactory;
    @inject(OwnContainer) protected readonly services!: interfaces.Container;
    @inject(SessionHandle) protected readonly session!: SessionHandle;
    @inject(UserSettingsService) protected readonly settings!: UserSettingsService;

    protected readonly toDispose = new DisposableCollection();
    protected tab!: Widget;
    protected slot!: SplitPanel;
    protected wanted?: string;
    protected widget?: ReviewWidget;
    protected restored?: ReviewDraft;

    get draft(): ReviewDraft | undefined {
        const text = this.widget?.editedText;
        return text === undefined ? undefined : { id: this.widget!.approval.id, text };
    }

    set draft(draft: ReviewDraft | undefined) {
        this.restored = draft;
    }

    get inSeparateTab(): boolean {
        return this.settings.get('claude.diffInSeparateTab');
    }

    start(tab: Widget, slot: SplitPanel): void {
        this.tab = tab;
        this.slot = slot;
        this.toDispose.push(this.session.onDidChange(() => this.follow()));
    }

    /** Brings the review into sight, and gives its node. */
    async reveal(): Promise<HTMLElement | undefined> {
        if (this.widget && this.widget.parent !== this.slot) {
            await this.shell.revealWidget(this.widget.id);
        }
        return this.widget?.node;
    }

    dispose(): void {
        this.toDispose.dispose();
        this.wanted = undefined;
        this.widget?.dispose();
    }

    protected follow(): void {
        const [first] = this.session.model.interactions;
        const approval = first?.kind === 'approval' ? first : undefined;
        if (approval?.id === this.wanted) {
            return;
        }
        this.wanted = approval?.id;
        const hadFocus = this.widget?.node.contains(document.activeElement);
        this.widget?.dispose();
        this.widget = undefined;
        if (hadFocus) {
            this.shell.activateWidget(this.tab.id);
        }
        const proposal = approval?.proposal;
        if (proposal) {
            this.session.request(() => this.open(approval, proposal));
        }
    }

    protected async open(approval: Approval, { uri, extension = '', editable, summary, part }: ProposalSummary): Promise<void> {
        const createEditor = async (): Promise<MonacoDiffEditor | undefined> => {
            const texts = await this.session.server.readProposal(this.session.key.id, approval.id);
            const editor = texts && await this.editors.create(new URI(uri + extension), texts, editable, !!summary);
            if (part && !editable) {
                // These are passages, whose lines would get numbers that no file has.
                editor?.diffEditor.updateOptions({ lineNumbers: 'off' });
            }
            return editor;
        };
        const preview = isMarkdown(uri) ? new ProposalPreview(this.services, new URI(uri), approval.id) : undefined;
        const widget = new ReviewWidget(approval, createEditor, answer => this.session.answer(approval.id, answer), preview);
        const edits = this.restored?.id === approval.id ? this.restored.text : undefined;
        if (!summary || edits !== undefined) {
            await widget.load(edits);
        }
        if (this.wanted !== approval.id) {
            return widget.dispose();
        }
        this.widget = widget;
        if (this.inSeparateTab) {
            await this.openTab(widget);
        } else {
            this.slot.addWidget(widget);
            this.slot.setRelativeSizes([2, 3]);
        }
    }

    /** Opens beside the user's work, and covers nothing that has the focus. */
    protected async openTab(widget: ReviewWidget): Promise<void> {
        const free = [...this.shell.mainPanel.tabBars()].map(bar => bar.currentTitle?.owner)
            .find(owner => owner && owner !== this.tab && !owner.node.contains(document.activeElement));
        await this.shell.addWidget(widget, dockOptions(this.settings.get('claude.dock.diff'), free ? { ref: free } : { mode: 'split-left' }));
        await this.shell.revealWidget(widget.id);
    }
}
