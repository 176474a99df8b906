import { bindRootContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { ConnectionHandler, RpcConnectionHandler } from '@theia/core/lib/common/messaging';
import { BackendApplicationContribution } from '@theia/core/lib/node/backend-application';
import { ContainerModule } from '@theia/core/shared/inversify';
import { bindService } from '../common/bind-service';
import { CATALOG_SERVICE_PATH, CatalogClient } from '../common/conversation';
import { SESSION_SERVICE_PATH, SessionClient } from '../common/session-protocol';
import { ClaudeBackend } from './agents/claude/claude-backend';
import { ApprovalPipeline } from './approval/approval-pipeline';
import { ApprovalPolicy } from './approval/approval-policy';
import { ContainmentPolicy } from './approval/containment-policy';
import { bindChanges } from './changes/changes-backend-bindings';
import { Gateway } from './gateway/gateway';
import { GuardPolicy } from './guard/guard-policy';
import { LocalMachine } from './guard/local-machine';
import { MountCheck } from './guard/mount-check';
import { bindLibrary } from './library/library-backend-bindings';
import { AgentBackend, LaunchContribution } from './session/agent-backend';
import { AgentLauncher } from './session/agent-launcher';
import { Diagnosis } from './session/diagnosis';
import { SessionCatalog } from './session/session-catalog';
import { SessionManager } from './session/session-manager';
import { SessionObserver } from './session/session-observer';
import { SessionStore } from './session/session-store';
import { WindowConnection } from './session/window-connection';
import { DataFolder } from './store/data-folder';
import { Keychain } from './store/keychain';
import { EDITOR_TOOLS } from './tools/editor-tools';
import { IdeTool } from './tools/ide-tool';
import { ToolServer } from './tools/tool-server';
import { FileIndex } from './window/file-index';
import { WindowRegistry } from './window/window-registry';

export default new ContainerModule(bind => {
    [AgentBackend, ApprovalPolicy, IdeTool, LaunchContribution, SessionObserver].forEach(role => bindRootContributionProvider(bind, role));

    bindService(bind, WindowRegistry);
    bind(WindowConnection).toSelf();
    bindService(bind, DataFolder);
    bindService(bind, Diagnosis);
    bindService(bind, FileIndex);
    bindService(bind, Keychain);
    bindService(bind, SessionCatalog);
    bindService(bind, SessionStore);
    bindService(bind, AgentLauncher);
    bindService(bind, ApprovalPipeline);
    bindService(bind, SessionManager, BackendApplicationContribution);
    bindService(bind, Gateway, BackendApplicationContribution);
    bindService(bind, LocalMachine);
    bindService(bind, GuardPolicy, ApprovalPolicy);
    bindService(bind, MountCheck, LaunchContribution);
    bindService(bind, ContainmentPolicy, ApprovalPolicy);
    bindService(bind, ToolServer, LaunchContribution);
    bindService(bind, ClaudeBackend, AgentBackend);
    EDITOR_TOOLS.forEach(tool => bind(IdeTool).toConstantValue(tool));
    bindChanges(bind);
    bindLibrary(bind);

    bind(ConnectionHandler).toDynamicValue(({ container }) => new RpcConnectionHandler<CatalogClient>(CATALOG_SERVICE_PATH, window => {
        const listener = container.get(SessionManager).onDidChange(() => window.notifyChanged());
        window.onDidCloseConnection(() => listener.dispose());
        return container.get(SessionCatalog);
    })).inSingletonScope();
    bind(ConnectionHandler).toDynamicValue(({ container }) => new RpcConnectionHandler<SessionClient>(SESSION_SERVICE_PATH, window => {
        const connection = Object.assign(container.get(WindowConnection), { window });
        window.onDidCloseConnection(() => connection.dispose());
        return connection;
    })).inSingletonScope();
});
