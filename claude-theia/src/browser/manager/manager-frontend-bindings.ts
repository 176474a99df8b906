import { CommandContribution } from '@theia/core';
import { WidgetFactory } from '@theia/core/lib/browser';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { ManagerActions } from './manager-actions';
import { ManagerContribution } from './manager-contribution';
import { ManagerService } from './manager-service';
import { MANAGER_ID, ManagerWidget } from './manager-widget';

export function bindManager(bind: interfaces.Bind): void {
    [ManagerActions, ManagerService].forEach(type => bindService(bind, type));
    bindService(bind, ManagerContribution, CommandContribution);
    bind(WidgetFactory).toDynamicValue(({ container }) => ({ id: MANAGER_ID, createWidget: () => new ManagerWidget(container) })).inSingletonScope();
}
