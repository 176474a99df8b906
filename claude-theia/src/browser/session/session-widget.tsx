import { CommandService, nls, URI } from '@theia/core';
import { BaseWidget, codicon, CommonCommands, Message, MessageLoop, PanelLayout, SplitPanel, StatefulWidget, Widget } from '@theia/core/lib/browser';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import * as React from '@theia/core/shared/react';
import { SessionKey } from '../../common/session-info';
import { ComposerModel } from '../composer/composer-model';
import { ReviewController, ReviewDraft } from '../review/review-controller';
import { SessionTerminal } from '../terminal/session-terminal';
import { UserSettingsService } from '../window/user-settings-service';
import { RecoveryActions } from './ended-panel';
import { ReactPart } from './react-part';
import { SessionFooter } from './session-footer';
import { SessionHandle } from './session-handle';
import { SessionService } from './session-service';

interface StoredState {
    readonly draft?: string;
    readonly review?: ReviewDraft;
}

/** A session's tab: the agent's view and the review above, and the cards, composer and status bar below. */
@injectable()
export class SessionWidget extends BaseWidget implements StatefulWidget {
    static readonly FACTORY_ID = 'claude-session';

    @inject(SessionHandle) readonly session!: SessionHandle;
    @inject(ComposerModel) readonly composer!: ComposerModel;
    @inject(ReviewController) protected readonly reviews!: ReviewController;
    @inject(SessionTerminal) protected readonly terminal!: SessionTerminal;
    @inject(SessionService) protected readonly sessions!: SessionService;
    @inject(UserSettingsService) protected readonly settings!: UserSettingsService;
    @inject(CommandService) protected readonly commands!: CommandService;

    lastUsed = 0;
    protected readonly centre = new SplitPanel({ orientation: 'vertical', spacing: 1 });

    get key(): SessionKey {
        return this.session.key;
    }

    @postConstruct()
    protected init(): void {
        const { session, composer, centre } = this;
        this.id = `${SessionWidget.FACTORY_ID}:${this.key.id}`;
        this.addClass('claude-session');
        this.title.closable = true;
        this.title.iconClass = codicon('sparkle');
        this.updateTitle();
        this.node.addEventListener('focusin', () => this.lastUsed = Date.now());

        const recovery: RecoveryActions = {
            restart: () => session.request(() => this.sessions.start(this.key)),
            trustAndStart: () => this.settings.trust(this.key.folder).then(recovery.restart),
            openSettings: () => this.commands.executeCommand(CommonCommands.OPEN_PREFERENCES.id, 'claude.')
        };
        const layout = this.layout = new PanelLayout();
        centre.addClass('claude-centre');
        layout.addWidget(centre);
        layout.addWidget(new ReactPart('claude-footer', <SessionFooter session={session} composer={composer} recovery={recovery} />));

        // The footer's height follows its content, which Lumino does not see.
        const observer = new ResizeObserver(() => MessageLoop.sendMessage(centre, Widget.ResizeMessage.UnknownSize));
        observer.observe(centre.node);
        this.toDispose.pushAll([
            { dispose: () => observer.disconnect() },
            { dispose: () => this.sessions.release(session) },
            this.reviews,
            session.onDidChange(() => this.updateTitle()),
            session.onDidClose(() => this.dispose())
        ]);
    }

    /** Makes the agent's view and attaches to the session. */
    async load(): Promise<void> {
        this.centre.addWidget(await this.terminal.create());
        this.reviews.start(this, this.centre);
        this.session.attach();
    }

    /** Moves the focus to the answer that waits, if one does. */
    async focusApproval(): Promise<void> {
        const scope = await this.reviews.reveal() ?? this.node;
        scope.querySelector<HTMLElement>('[data-claude-answer]')?.focus();
    }

    storeState(): StoredState {
        return { draft: this.composer.text, review: this.reviews.draft };
    }

    restoreState({ draft, review }: StoredState): void {
        this.composer.setText(draft ?? '');
        this.reviews.draft = review;
    }

    protected updateTitle(): void {
        const folder = new URI(this.key.folder).path;
        this.title.label = this.session.model.info.title ?? nls.localize('claude/session/title', 'Claude: {0}', folder.base);
        this.title.caption = nls.localize('claude/session/caption', 'Claude in {0}', folder.fsPath());
    }

    protected override onActivateRequest(message: Message): void {
        super.onActivateRequest(message);
        if (!this.node.contains(document.activeElement)) {
            this.composer.focus();
        }
    }

    /** Only closing the tab ends the session. A reload disposes of the widget without this. */
    protected override onCloseRequest(message: Message): void {
        this.session.request((server, id) => server.close(id));
        super.onCloseRequest(message);
    }
}
