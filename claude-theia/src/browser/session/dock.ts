import { ApplicationShell, Widget } from '@theia/core/lib/browser';
import { Dock } from '../../common/panel-preferences.js';

/** Where a preference puts a widget. `inMain` says where exactly, if that is the editor area. */
export function dockOptions(dock: Dock, inMain: ApplicationShell.WidgetOptions): ApplicationShell.WidgetOptions {
    return dock === 'main' ? { ...inMain, area: 'main' } : { area: dock };
}

/** Theia first opens a side panel at a fifth of the window, which suits a tree but not text. A size that the user has chosen stays. */
export function makeRoom(shell: ApplicationShell, widget: Widget, width: number): void {
    const area = shell.getAreaFor(widget);
    const panel = area === 'left' ? shell.leftPanelHandler : area === 'right' ? shell.rightPanelHandler : undefined;
    if (panel?.dockPanel.isHidden && !panel.state.lastPanelSize) {
        panel.resize(Math.min(width, innerWidth / 2));
    }
}
