import { generateUuid, MessageService, nls, URI } from '@theia/core';
import { ApplicationShell, WidgetManager } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { WorkspaceService } from '@theia/workspace/lib/browser';
import { SessionKey, SessionView } from '../../common/session-info';
import { EditorContextService } from '../window/editor-context-service';
import { SessionService } from './session-service';
import { SessionWidget } from './session-widget';

/** Opens and finds session tabs. */
@injectable()
export class SessionOpener {
    @inject(ApplicationShell) protected readonly shell!: ApplicationShell;
    @inject(EditorContextService) protected readonly editorContext!: EditorContextService;
    @inject(MessageService) protected readonly messages!: MessageService;
    @inject(SessionService) protected readonly sessions!: SessionService;
    @inject(WidgetManager) protected readonly widgets!: WidgetManager;
    @inject(WorkspaceService) protected readonly workspace!: WorkspaceService;

    /** The session tabs, the one last used first. */
    get all(): SessionWidget[] {
        return (this.widgets.getWidgets(SessionWidget.FACTORY_ID) as SessionWidget[]).sort((a, b) => b.lastUsed - a.lastUsed);
    }

    /** Starts a session in `folder`, or else in the root that holds the active file. */
    async openNew(view: SessionView, folder = this.activeRoot()): Promise<SessionWidget | undefined> {
        if (folder?.scheme !== 'file') {
            this.messages.info(nls.localize('claude/session/noFolder', 'Open a folder first: Claude works in one.'));
            return undefined;
        }
        const key: SessionKey = { id: generateUuid(), agent: 'claude', view, folder: folder.toString() };
        await this.sessions.start(key);
        const widget = await this.add(key);
        await this.shell.activateWidget(widget.id);
        return widget;
    }

    /** Gives a tab to each session of this workspace that has none here, such as one started in another browser. */
    async adoptRunning(): Promise<void> {
        for (const key of await this.sessions.list()) {
            if (!this.all.some(widget => widget.key.id === key.id)) {
                await this.add(key);
            }
        }
    }

    protected async add(key: SessionKey): Promise<SessionWidget> {
        const sibling = this.all.find(widget => this.shell.getAreaFor(widget) === 'main');
        const widget = await this.widgets.getOrCreateWidget<SessionWidget>(SessionWidget.FACTORY_ID, key);
        await this.shell.addWidget(widget, sibling ? { area: 'main', ref: sibling } : { area: 'main', mode: 'split-right' });
        return widget;
    }

    protected activeRoot(): URI | undefined {
        const file = this.editorContext.widget?.getResourceUri();
        return (file && this.workspace.getWorkspaceRootUri(file)) ?? this.workspace.tryGetRoots()[0]?.resource;
    }
}
