import { BackendApplicationContribution } from '@theia/core/lib/node/backend-application';
import { inject, injectable } from '@theia/core/shared/inversify';
import { SessionKey } from '../../common/session-info';
import { ApprovalPipeline } from '../approval/approval-pipeline';
import { WindowRegistry } from '../window/window-registry';
import { AgentLauncher } from './agent-launcher';
import { Session } from './session';

/** Every session of this backend, whichever windows come and go. */
@injectable()
export class SessionManager implements BackendApplicationContribution {
    @inject(AgentLauncher) protected readonly launcher!: AgentLauncher;
    @inject(ApprovalPipeline) protected readonly pipeline!: ApprovalPipeline;
    @inject(WindowRegistry) protected readonly registry!: WindowRegistry;

    protected readonly sessions = new Map<string, Session>();

    get all(): Session[] {
        return [...this.sessions.values()];
    }

    find(id: string): Session | undefined {
        return this.sessions.get(id);
    }

    findOrCreate(key: SessionKey): Session {
        const session = this.find(key.id) ?? new Session(key, { launcher: this.launcher, pipeline: this.pipeline, registry: this.registry });
        this.sessions.set(key.id, session);
        return session;
    }

    async close(id: string): Promise<void> {
        const session = this.find(id);
        this.sessions.delete(id);
        session?.windows.attached.forEach(window => window.notifyClosed(id));
        await session?.stop();
    }

    onStop(): void {
        this.all.forEach(session => session.stop());
    }
}
