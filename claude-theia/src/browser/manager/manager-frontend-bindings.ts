import { CommandContribution } from '@theia/core';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { bindWidget } from '../session/bind-widget';
import { ManagerActions } from './manager-actions';
import { ManagerContribution } from './manager-contribution';
import { MANAGER_ID, ManagerService } from './manager-service';

export function bindManager(bind: interfaces.Bind): void {
    [ManagerActions, ManagerService].forEach(type => bindService(bind, type));
    bindService(bind, ManagerContribution, CommandContribution);
    bindWidget(bind, MANAGER_ID, async container => new (await import('./manager-widget.js')).ManagerWidget(container));
}
