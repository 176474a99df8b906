import { ApplicationShell, Widget, WidgetManager } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { SessionKey } from '../../common/session-info';
import { UserSettingsService } from '../window/user-settings-service';
import { dockOptions } from './dock';
import { SessionService } from './session-service';

export const SESSION_FACTORY_ID = 'claude-session';

export interface SessionTab extends Widget {
    readonly key: SessionKey;
    readonly lastUsed: number;
}

/** Finds the tabs of sessions, and puts new ones in the shell. */
@injectable()
export class SessionTabs<Tab extends SessionTab = SessionTab> {
    @inject(ApplicationShell) protected readonly shell!: ApplicationShell;
    @inject(SessionService) protected readonly sessions!: SessionService;
    @inject(UserSettingsService) protected readonly settings!: UserSettingsService;
    @inject(WidgetManager) protected readonly widgets!: WidgetManager;

    /** The one last used comes first. */
    get all(): Tab[] {
        return (this.widgets.getWidgets(SESSION_FACTORY_ID) as Tab[]).sort((a, b) => b.lastUsed - a.lastUsed);
    }

    /** Starts the session unless it runs, and moves to its tab. */
    async start(key: SessionKey): Promise<Tab> {
        await this.sessions.start(key);
        const tab = await this.add(key);
        await this.shell.activateWidget(tab.id);
        return tab;
    }

    /** Gives a tab to each session of this workspace that has none here, such as one started in another browser. */
    async adoptRunning(): Promise<void> {
        for (const key of await this.sessions.list()) {
            await this.add(key);
        }
    }

    protected async add(key: SessionKey): Promise<Tab> {
        const sibling = this.all.find(tab => this.shell.getAreaFor(tab) === 'main');
        const tab = this.all.find(open => open.key.id === key.id) ?? await this.widgets.getOrCreateWidget<Tab>(SESSION_FACTORY_ID, key);
        if (!tab.isAttached) {
            await this.shell.addWidget(tab, dockOptions(this.settings.get('claude.dock.session'), sibling ? { ref: sibling } : { mode: 'split-right' }));
        }
        return tab;
    }
}
