import { CommandContribution, MenuContribution } from '@theia/core';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { bindWidget } from '../session/bind-widget';
import { PROFILES_ID } from './profile-commands';
import { ProfileContribution } from './profile-contribution';
import { ProfileDrafts } from './profile-drafts';
import { ProfileService } from './profile-service';

export function bindProfilesPage(bind: interfaces.Bind): void {
    [ProfileDrafts, ProfileService].forEach(type => bindService(bind, type));
    bindService(bind, ProfileContribution, CommandContribution, MenuContribution);
    bindWidget(bind, PROFILES_ID, async container => new (await import('./profiles-widget.js')).ProfilesWidget(container));
}
