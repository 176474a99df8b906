import { URI } from '@theia/core';
import { ApplicationShell, Widget, WidgetManager } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { dockOptions, makeRoom } from '../session/dock.js';
import { UserSettingsService } from '../window/user-settings-service.js';
import { PREVIEW_FACTORY_ID, PreviewKey } from './preview-registry.js';
import { PreviewTab } from './preview-tab.js';

const PANEL_WIDTH = 400;

/** Opens previews in tabs, one for each key. Only `activate` moves the focus, and nothing else covers the view that has it. */
@injectable()
export class PreviewTabs {
    @inject(ApplicationShell) protected readonly shell!: ApplicationShell;
    @inject(UserSettingsService) protected readonly settings!: UserSettingsService;
    @inject(WidgetManager) protected readonly widgets!: WidgetManager;

    get all(): PreviewTab[] {
        return this.widgets.getWidgets(PREVIEW_FACTORY_ID) as PreviewTab[];
    }

    /** The tabs that follow a file, or any file. */
    following(file?: URI): PreviewTab[] {
        return this.all.filter(({ key }) => key.kind === 'file' && (!file || key.uri === file.toString()));
    }

    async showFile(file: URI, activate = false): Promise<void> {
        this.following(file).forEach(tab => tab.reload?.());
        const tab = await this.show({ kind: 'file', uri: file.toString() });
        if (activate) {
            await this.shell.activateWidget(tab.id);
        }
    }

    /** A text replaces the one that has the same title, file and id. */
    async showText(text: string, title: string, file?: URI, id?: string): Promise<void> {
        (await this.show({ kind: 'text', title, uri: file?.toString(), id })).setText(text);
    }

    protected async show(key: PreviewKey): Promise<PreviewTab> {
        // A restored tab's key has been through JSON, and the widget manager tells an absent field from an undefined one.
        const tab = await this.widgets.getOrCreateWidget<PreviewTab>(PREVIEW_FACTORY_ID, JSON.parse(JSON.stringify(key)));
        const hasFocus = (widget?: Widget): boolean => !!widget?.node.contains(document.activeElement);
        const isPreview = (widget?: Widget): boolean => this.all.some(other => other === widget);
        if (!tab.isAttached) {
            const dock = this.settings.get('claude.dock.preview');
            const sibling = this.all.find(other => other.isVisible && !hasFocus(other) && this.shell.getAreaFor(other) === 'main');
            const taken = this.shell.getWidgets(dock).some(widget => hasFocus(widget) && !isPreview(widget));
            await this.shell.addWidget(tab, dockOptions(taken ? 'main' : dock, sibling ? { ref: sibling } : { mode: 'split-right' }));
            makeRoom(this.shell, tab, PANEL_WIDTH);
        }
        const current = this.shell.getTabBarFor(tab)?.currentTitle?.owner;
        if (isPreview(current) || !hasFocus(current)) {
            await this.shell.revealWidget(tab.id);
        }
        return tab;
    }
}
