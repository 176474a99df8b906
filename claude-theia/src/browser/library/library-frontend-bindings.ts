import { CommandContribution, MenuContribution } from '@theia/core';
import { FrontendApplicationContribution, KeybindingContribution } from '@theia/core/lib/browser';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { bindWidget } from '../session/bind-widget';
import { FavoriteShortcuts } from './favorite-shortcuts';
import { LibraryContribution } from './library-contribution';
import { FAVORITES_PAGE_ID, LibraryService } from './library-service';
import { PromptLoader } from './prompt-loader';

export function bindLibrary(bind: interfaces.Bind): void {
    [FavoriteShortcuts, LibraryService].forEach(type => bindService(bind, type));
    bindService(bind, PromptLoader, FrontendApplicationContribution);
    bindService(bind, LibraryContribution, CommandContribution, MenuContribution, KeybindingContribution, FrontendApplicationContribution);
    bindWidget(bind, FAVORITES_PAGE_ID, async container => new (await import('./favorites-page.js')).FavoritesPage(container));
}
