import { CommandContribution } from '@theia/core';
import { TabBarToolbarContribution } from '@theia/core/lib/browser/shell/tab-bar-toolbar';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { bindWidget } from '../session/bind-widget';
import { ChangeActions } from './change-actions';
import { ChangeDiffs } from './change-diffs';
import { ChangesContribution } from './changes-contribution';
import { CHANGES_VIEW_ID, ChangesModel } from './changes-model';
import { ChangesService } from './changes-service';

export function bindChanges(bind: interfaces.Bind): void {
    [ChangeActions, ChangeDiffs, ChangesModel, ChangesService].forEach(type => bindService(bind, type));
    bindService(bind, ChangesContribution, CommandContribution, TabBarToolbarContribution);
    bindWidget(bind, CHANGES_VIEW_ID, async container => new (await import('./changes-widget.js')).ChangesWidget(container));
}
