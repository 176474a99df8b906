import { bindRootContributionProvider, CommandContribution, MenuContribution, PreferenceContribution } from '@theia/core';
import { FrontendApplicationContribution, KeybindingContribution, WidgetFactory } from '@theia/core/lib/browser';
import { ColorContribution } from '@theia/core/lib/browser/color-application-contribution';
import { TabBarToolbarContribution } from '@theia/core/lib/browser/shell/tab-bar-toolbar';
import { ContainerModule, interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../common/bind-service';
import { claudePreferenceSchema } from '../common/claude-preferences';
import { SessionKey } from '../common/session-info';
import { bindByHand } from './by-hand/by-hand-frontend-bindings';
import { ChangeDiffs } from './changes/change-diffs';
import { bindChanges } from './changes/changes-frontend-bindings';
import { bindCode } from './code/code-bindings';
import { AttachmentPicker } from './composer/attachment-picker';
import { OwnTab } from './composer/composer-commands';
import { ComposerContribution } from './composer/composer-contribution';
import { ComposerDrop } from './composer/composer-drop';
import { ComposerModel } from './composer/composer-model';
import { EditorActions } from './composer/editor-actions';
import { PathCompletions } from './composer/path-completions';
import { AllowRulesContribution } from './interaction/allow-rules-contribution';
import { bindLibrary } from './library/library-frontend-bindings';
import { bindManager } from './manager/manager-frontend-bindings';
import { LinkOpener } from './markdown/link-opener';
import { LinkResolver } from './markdown/link-resolver';
import { SyntaxHighlighter } from './markdown/syntax-highlighter';
import { bindPreviews } from './preview/preview-frontend-bindings';
import { bindProfilesPage } from './profile/profile-frontend-bindings';
import { MoveFollower } from './refactor/move-follower';
import { RefactorPlanner } from './refactor/refactor-planner';
import { DiffEditorFactory } from './review/diff-editor-factory';
import { ReviewController } from './review/review-controller';
import { SelectorContribution } from './selector/selector-contribution';
import { SessionSwitcher } from './selector/session-switcher';
import { AccentContribution } from './session/accent-contribution';
import { AgentContribution } from './session/agent-contribution';
import { AttentionContribution } from './session/attention-contribution';
import { CatalogService } from './session/catalog-service';
import { DiagnoseContribution } from './session/diagnose-contribution';
import { OwnContainer } from './session/react-part';
import { SessionActions } from './session/session-actions';
import { SessionCentre } from './session/session-centre';
import { SessionContribution } from './session/session-contribution';
import { SessionHandle } from './session/session-handle';
import { SessionOpener } from './session/session-opener';
import { SessionService } from './session/session-service';
import { SESSION_FACTORY_ID, SessionTabs } from './session/session-tabs';
import { SessionWidget } from './session/session-widget';
import { TaskCalls } from './tasks/task-calls';
import { SessionTerminal } from './terminal/session-terminal';
import { bindTerminal } from './terminal/terminal-frontend-bindings';
import { ChatCentre } from './transcript/chat-centre';
import { ChatContribution } from './transcript/chat-contribution';
import { TranscriptState } from './transcript/transcript-state';
import { EditorContextService } from './window/editor-context-service';
import { FileRefresher } from './window/file-refresher';
import { IdeContribution } from './window/ide-contribution';
import { IdeWindow } from './window/ide-window';
import { UserSettingsService } from './window/user-settings-service';
import '../../src/browser/style/index.css';

const WINDOW_SERVICES = [
    CatalogService, DiffEditorFactory, EditorContextService, FileRefresher, IdeWindow, LinkOpener, SessionOpener, SessionService,
    SessionSwitcher, SessionTabs, SyntaxHighlighter, UserSettingsService
];

/** Each tab has a container of its own, in which these share one `SessionHandle`. */
const SESSION_PARTS = [AttachmentPicker, ComposerDrop, ComposerModel, LinkResolver, PathCompletions, ReviewController, SessionActions, SessionWidget, TranscriptState];

async function createSessionWidget(parent: interfaces.Container, key: SessionKey): Promise<SessionWidget> {
    const container = parent.createChild();
    const bind = container.bind.bind(container);
    bind(OwnContainer).toConstantValue(container);
    bind(SessionHandle).toConstantValue(parent.get(SessionService).acquire(key));
    bind(OwnTab).toService(SessionWidget);
    SESSION_PARTS.forEach(part => bindService(bind, part));
    bindService(bind, key.view === 'chat' ? ChatCentre : SessionTerminal, SessionCentre);
    const widget = container.get(SessionWidget);
    await widget.load();
    return widget;
}

export default new ContainerModule(bind => {
    bind(PreferenceContribution).toConstantValue({ schema: claudePreferenceSchema });
    bind(OwnContainer).toDynamicValue(({ container }) => container);
    bindRootContributionProvider(bind, IdeContribution);
    [MoveFollower, RefactorPlanner].forEach(type => bindService(bind, type, IdeContribution));
    WINDOW_SERVICES.forEach(type => bindService(bind, type));
    bindService(bind, AccentContribution, ColorContribution, FrontendApplicationContribution);
    bindByHand(bind);
    bindChanges(bind);
    bindCode(bind);
    bindLibrary(bind);
    bindManager(bind);
    bindPreviews(bind);
    bindProfilesPage(bind);
    bindTerminal(bind);
    bindService(bind, AgentContribution, CommandContribution);
    bindService(bind, AllowRulesContribution, CommandContribution);
    bindService(bind, AttentionContribution, FrontendApplicationContribution);
    bindService(bind, SelectorContribution, CommandContribution, MenuContribution, TabBarToolbarContribution);
    bindService(bind, ChatContribution, CommandContribution, KeybindingContribution, TabBarToolbarContribution);
    bindService(bind, ComposerContribution, CommandContribution, MenuContribution, FrontendApplicationContribution);
    bindService(bind, DiagnoseContribution, CommandContribution);
    bindService(bind, EditorActions, CommandContribution, MenuContribution, FrontendApplicationContribution);
    bind(IdeContribution).toService(ChangeDiffs);
    bindService(bind, TaskCalls, IdeContribution);
    bindService(bind, SessionContribution, CommandContribution, MenuContribution, KeybindingContribution, FrontendApplicationContribution);
    bind(WidgetFactory).toDynamicValue(({ container }) => ({
        id: SESSION_FACTORY_ID,
        createWidget: (key: SessionKey) => createSessionWidget(container, key)
    })).inSingletonScope();
});
