import { CommandContribution, MenuContribution } from '@theia/core';
import { WidgetFactory } from '@theia/core/lib/browser';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { ProfileContribution } from './profile-contribution';
import { ProfileDrafts } from './profile-drafts';
import { ProfileService } from './profile-service';
import { PROFILES_ID, ProfilesWidget } from './profiles-widget';

export function bindProfilesPage(bind: interfaces.Bind): void {
    [ProfileDrafts, ProfileService].forEach(type => bindService(bind, type));
    bindService(bind, ProfileContribution, CommandContribution, MenuContribution);
    bind(WidgetFactory).toDynamicValue(({ container }) => ({ id: PROFILES_ID, createWidget: () => new ProfilesWidget(container) })).inSingletonScope();
}
