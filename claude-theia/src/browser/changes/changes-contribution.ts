import { CommandRegistry, nls } from '@theia/core';
import { AbstractViewContribution, codicon } from '@theia/core/lib/browser';
import { TabBarToolbarContribution, TabBarToolbarRegistry } from '@theia/core/lib/browser/shell/tab-bar-toolbar';
import { inject, injectable } from '@theia/core/shared/inversify';
import { claudeCommand } from '../session/claude-command.js';
import { makeRoom } from '../session/dock.js';
import { isSession } from '../session/is-session.js';
import { ChangeActions } from './change-actions.js';
import { ChangeDiffs } from './change-diffs.js';
import { CHANGES_VIEW_ID, ChangesModel } from './changes-model.js';
import { ChangesWidget } from './changes-widget.js';

const PANEL_WIDTH = 300;

export namespace ChangesCommands {
    export const SHOW = claudeCommand('showChanges', 'Show Changes', codicon('diff-multiple'));
    export const ROLL_BACK_ALL = claudeCommand('rollBackAll', 'Roll Back All', codicon('discard'));
    /** Gives the number of diffs that it closed. */
    export const CLOSE_ALL_DIFFS = claudeCommand('closeAllDiffs', 'Close All Diffs', codicon('close-all'));
}

/** The commands and toolbar buttons of the Changes view. */
@injectable()
export class ChangesContribution extends AbstractViewContribution<ChangesWidget> implements TabBarToolbarContribution {
    @inject(ChangeActions) protected readonly actions!: ChangeActions;
    @inject(ChangeDiffs) protected readonly diffs!: ChangeDiffs;
    @inject(ChangesModel) protected readonly model!: ChangesModel;

    constructor() {
        super({ widgetId: CHANGES_VIEW_ID, widgetName: nls.localize('claude/changes/title', 'Claude Changes'), defaultWidgetOptions: { area: 'right' } });
    }

    override registerCommands(commands: CommandRegistry): void {
        super.registerCommands(commands);
        commands.registerCommand(ChangesCommands.SHOW, {
            execute: async given => {
                this.model.follow(isSession(given) ? given : undefined);
                makeRoom(this.shell, await this.openView(), PANEL_WIDTH);
                return this.openView({ activate: true });
            }
        });
        commands.registerCommand(ChangesCommands.ROLL_BACK_ALL, {
            isEnabled: () => !!this.tryGetWidget()?.isVisible && !!this.model.shown?.changes?.files.length,
            execute: () => this.actions.rollBackAll(this.model.shown!.key, this.model.shown!.changes!.files)
        });
        commands.registerCommand(ChangesCommands.CLOSE_ALL_DIFFS, { execute: () => this.diffs.closeDiffs() });
    }

    registerToolbarItems(toolbar: TabBarToolbarRegistry): void {
        const { SHOW, ROLL_BACK_ALL, CLOSE_ALL_DIFFS } = ChangesCommands;
        toolbar.registerItem({ id: SHOW.id, command: SHOW.id, tooltip: SHOW.label, isVisible: isSession });
        [ROLL_BACK_ALL, CLOSE_ALL_DIFFS].forEach(({ id, label }, priority) =>
            toolbar.registerItem({ id, command: id, tooltip: label, priority, isVisible: widget => widget?.id === CHANGES_VIEW_ID, onDidChange: this.model.onDidChange }));
    }
}
