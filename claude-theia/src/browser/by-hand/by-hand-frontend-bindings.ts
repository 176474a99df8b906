import { CommandContribution } from '@theia/core';
import { FrontendApplicationContribution, KeybindingContribution } from '@theia/core/lib/browser';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { ByHandContribution } from './by-hand-contribution';
import { ByHandReviews } from './by-hand-reviews';
import { ByHandService } from './by-hand-service';

export function bindByHand(bind: interfaces.Bind): void {
    [ByHandReviews, ByHandService].forEach(type => bindService(bind, type));
    bindService(bind, ByHandContribution, CommandContribution, KeybindingContribution, FrontendApplicationContribution);
}
