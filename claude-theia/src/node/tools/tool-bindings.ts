import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { PostOffice } from '../messaging/post-office';
import { LaunchContribution } from '../session/agent-backend';
import { SessionObserver } from '../session/session-observer';
import { ProblemNews } from './code-problem-news';
import { taskProtocol } from './task-protocol';
import { TaskRunner } from './task-runner';
import { ToolCatalog } from './tool-catalog';
import { ToolServer } from './tool-server';

export function bindTools(bind: interfaces.Bind): void {
    bindService(bind, ToolCatalog);
    bindService(bind, ToolServer, LaunchContribution);
    [PostOffice, ProblemNews].forEach(type => bindService(bind, type, SessionObserver));
    if (taskProtocol) {
        bindService(bind, TaskRunner);
    }
}
