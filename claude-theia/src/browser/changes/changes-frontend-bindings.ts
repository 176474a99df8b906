import { CommandContribution } from '@theia/core';
import { WidgetFactory } from '@theia/core/lib/browser';
import { TabBarToolbarContribution } from '@theia/core/lib/browser/shell/tab-bar-toolbar';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { ChangeActions } from './change-actions';
import { ChangeDiffs } from './change-diffs';
import { ChangesContribution } from './changes-contribution';
import { ChangesModel } from './changes-model';
import { ChangesService } from './changes-service';
import { CHANGES_VIEW_ID, ChangesWidget } from './changes-widget';

export function bindChanges(bind: interfaces.Bind): void {
    [ChangeActions, ChangeDiffs, ChangesModel, ChangesService].forEach(type => bindService(bind, type));
    bindService(bind, ChangesContribution, CommandContribution, TabBarToolbarContribution);
    bind(WidgetFactory).toDynamicValue(({ container }) => ({ id: CHANGES_VIEW_ID, createWidget: () => new ChangesWidget(container) })).inSingletonScope();
}
