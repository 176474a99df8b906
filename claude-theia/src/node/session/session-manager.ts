import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { BackendApplicationContribution } from '@theia/core/lib/node/backend-application';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { SessionKey } from '../../common/session-info';
import { ApprovalPipeline } from '../approval/approval-pipeline';
import { WindowRegistry } from '../window/window-registry';
import { AgentLauncher } from './agent-launcher';
import { Session } from './session';
import { SessionObserver } from './session-observer';

/** Every session of this backend, whichever windows come and go. */
@injectable()
export class SessionManager implements BackendApplicationContribution {
    @inject(AgentLauncher) protected readonly launcher!: AgentLauncher;
    @inject(ApprovalPipeline) protected readonly pipeline!: ApprovalPipeline;
    @inject(WindowRegistry) protected readonly registry!: WindowRegistry;
    @inject(ContributionProvider) @named(SessionObserver) protected readonly observers!: ContributionProvider<SessionObserver>;

    protected readonly sessions = new Map<string, Session>();

    get all(): Session[] {
        return [...this.sessions.values()];
    }

    find(id: string): Session | undefined {
        return this.sessions.get(id);
    }

    findOrCreate(key: SessionKey): Session {
        return this.find(key.id) ?? this.create(key);
    }

    async close(id: string): Promise<void> {
        const session = this.find(id);
        this.sessions.delete(id);
        session?.windows.attached.forEach(window => window.notifyClosed(id));
        await session?.close();
    }

    onStop(): void {
        this.all.forEach(session => session.close());
    }

    protected create(key: SessionKey): Session {
        const session = new Session(key, { launcher: this.launcher, pipeline: this.pipeline, registry: this.registry, observers: this.observers });
        this.sessions.set(key.id, session);
        if (key.view === 'sign-in') {
            session.onEvent(event => event.type === 'info' && event.info.status === 'stopped' && this.find(key.id) && this.signedIn(key));
        }
        return session;
    }

    /** An agent reads its credentials when it starts. The prompt that failed for want of them goes again. */
    protected async signedIn({ id, owner }: SessionKey): Promise<void> {
        this.close(id);
        const session = this.find(owner ?? '');
        if (session) {
            await session.stop();
            if (session.model.info.signIn) {
                session.queue.repeatLast();
            }
            await session.start();
        }
    }
}
