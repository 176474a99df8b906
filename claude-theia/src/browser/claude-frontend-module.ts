import { CommandContribution, MenuContribution, PreferenceContribution } from '@theia/core';
import { FrontendApplicationContribution, KeybindingContribution, WidgetFactory } from '@theia/core/lib/browser';
import { ContainerModule, interfaces } from '@theia/core/shared/inversify';
import { claudePreferenceSchema } from '../common/claude-preferences';
import { bindService } from '../common/bind-service';
import { SessionKey } from '../common/session-info';
import { ComposerModel } from './composer/composer-model';
import { DiffEditorFactory } from './review/diff-editor-factory';
import { ReviewController } from './review/review-controller';
import { SessionContribution } from './session/session-contribution';
import { SessionHandle } from './session/session-handle';
import { SessionOpener } from './session/session-opener';
import { SessionService } from './session/session-service';
import { SessionWidget } from './session/session-widget';
import { SessionTerminal } from './terminal/session-terminal';
import { EditorContextService } from './window/editor-context-service';
import { IdeWindow } from './window/ide-window';
import { UserSettingsService } from './window/user-settings-service';

import '../../src/browser/style/index.css';

/** Each tab has a container of its own, in which these share one `SessionHandle`. */
const SESSION_PARTS = [SessionWidget, ComposerModel, ReviewController, SessionTerminal];

async function createSessionWidget(parent: interfaces.Container, key: SessionKey): Promise<SessionWidget> {
    const container = parent.createChild();
    container.bind(SessionHandle).toConstantValue(parent.get(SessionService).acquire(key));
    SESSION_PARTS.forEach(part => bindService(container.bind.bind(container), part));
    const widget = container.get(SessionWidget);
    await widget.load();
    return widget;
}

export default new ContainerModule(bind => {
    bind(PreferenceContribution).toConstantValue({ schema: claudePreferenceSchema });
    [DiffEditorFactory, EditorContextService, IdeWindow, SessionOpener, SessionService, UserSettingsService].forEach(type => bindService(bind, type));
    bindService(bind, SessionContribution, CommandContribution, MenuContribution, KeybindingContribution, FrontendApplicationContribution);
    bind(WidgetFactory).toDynamicValue(({ container }) => ({
        id: SessionWidget.FACTORY_ID,
        createWidget: (key: SessionKey) => createSessionWidget(container, key)
    })).inSingletonScope();
});
