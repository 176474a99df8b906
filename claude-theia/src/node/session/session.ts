import { FileUri } from '@theia/core/lib/common/file-uri';
import { nls } from '@theia/core/lib/common/nls';
import { timeout } from '@theia/core/lib/common/promise-util';
import { errorMessage } from '../../common/error-message';
import { Failure, SessionInfo, SessionKey } from '../../common/session-info';
import { SessionEvent, SessionModel } from '../../common/session-model';
import { SessionClient, TerminalSize } from '../../common/session-protocol';
import { ApprovalContext, ApprovalPipeline } from '../approval/approval-pipeline';
import { PendingInteractions } from '../approval/pending-interactions';
import { WindowRegistry } from '../window/window-registry';
import { AgentConnection, AgentHost, AgentTerminal, LaunchError } from './agent-backend';
import { AgentLauncher, AgentRun } from './agent-launcher';
import { EventStream } from './event-stream';
import { PromptQueue } from './prompt-queue';
import { SessionWindows } from './session-windows';

/** A prompt is better sent without the editor's context than held up by a slow window. */
const CONTEXT_TIMEOUT_MS = 1000;

export interface SessionServices {
    readonly launcher: AgentLauncher;
    readonly pipeline: ApprovalPipeline;
    readonly registry: WindowRegistry;
}

/** One tab's worth of state. It outlives both its windows and each run of its agent. */
export class Session {
    readonly model = new SessionModel();
    readonly cwd: string;
    readonly windows: SessionWindows;
    readonly interactions: PendingInteractions;
    readonly queue: PromptQueue;
    /** The last run's terminal, which stays readable after the run. */
    terminal?: AgentTerminal;

    protected readonly stream: EventStream;
    protected size: TerminalSize = { cols: 100, rows: 30 };
    /** Aborts when the current run ends. */
    protected lifetime?: AbortController;
    protected run?: AgentRun;
    protected cleanUp: Promise<unknown> = Promise.resolve();

    constructor(readonly key: SessionKey, protected readonly services: SessionServices) {
        const { registry } = services;
        this.cwd = FileUri.fsPath(key.folder);
        this.windows = new SessionWindows(registry, this.cwd);
        this.stream = new EventStream(update => this.windows.attached.forEach(window => window.notifyUpdate(key.id, update)));
        this.interactions = new PendingInteractions(event => this.emit(event), () => registry.settings['claude.approvalTimeoutMinutes'] * 60_000);
        this.queue = new PromptQueue({
            sender: () => this.run && this.model.info.status === 'ready' ? prompt => this.connection.send(prompt) : undefined,
            changed: queue => this.update({ queue })
        });
        this.update({ mode: registry.settings['claude.defaultMode'] });
    }

    get connection(): AgentConnection {
        if (!this.run) {
            throw new Error(nls.localize('claude/session/notRunning', 'The session is not running.'));
        }
        return this.run.connection;
    }

    attach(window: SessionClient): void {
        const sequence = this.stream.flush();
        this.windows.attached.add(window);
        window.notifyUpdate(this.key.id, { sequence, snapshot: this.model.snapshot(), screen: this.terminal?.serialize() });
    }

    async start(): Promise<void> {
        if (this.lifetime) {
            return;
        }
        const { signal } = this.lifetime = new AbortController();
        this.update({ status: 'starting' });
        const host = this.createHost(signal);
        try {
            await this.cleanUp;
            const request = { view: this.key.view, cwd: this.cwd, mode: this.model.info.mode, size: this.size, settings: this.services.registry.settings };
            const run = await this.services.launcher.launch(this.key.agent, request, host);
            if (signal.aborted) {
                return await run.end();
            }
            this.run = run;
            this.terminal = run.connection.terminal;
            this.terminal?.resize(this.size);
            this.windows.attached.forEach(window => this.attach(window));
            this.queue.resume();
        } catch (error) {
            host.ended(error instanceof LaunchError ? error.failure : { kind: 'error', cause: errorMessage(error) });
        }
    }

    async stop(failure?: Failure): Promise<void> {
        this.lifetime?.abort();
        this.lifetime = undefined;
        this.interactions.withdrawAll();
        this.cleanUp = Promise.all([this.cleanUp, this.run?.end()]);
        this.run = undefined;
        this.update(failure ? { status: 'failed', failure } : { status: 'stopped' });
        await this.cleanUp;
    }

    async interrupt(): Promise<void> {
        if (this.model.busy) {
            this.queue.pause();
            await this.connection.interrupt();
        }
    }

    resize(size: TerminalSize): void {
        this.size = size;
        this.terminal?.resize(size);
    }

    update(info: Partial<SessionInfo>): void {
        this.emit({ type: 'info', info });
    }

    protected emit(event: SessionEvent): void {
        this.model.apply(event);
        this.stream.push(event);
        if (event.type === 'settled' && event.outcome === 'cancel') {
            this.queue.pause();
        } else if (event.type === 'info' && event.info.status === 'ready') {
            this.queue.advance();
        }
    }

    protected createHost(lifetime: AbortSignal): AgentHost {
        const { model, windows, services: { pipeline } } = this;
        // The mode is read once, as the call arrives, so that nothing that happens meanwhile can loosen it.
        const context = (): ApprovalContext => ({
            cwd: this.cwd,
            roots: windows.roots,
            mode: model.info.mode,
            interactions: this.interactions,
            acceptEdits: () => this.connection.setOption('mode', 'acceptEdits').catch(error => console.warn('Accept on Edit was not switched on.', error))
        });
        return {
            get info(): SessionInfo {
                return model.info;
            },
            get roots(): readonly string[] {
                return windows.roots;
            },
            ide: windows.call,
            emit: event => lifetime.aborted || this.emit(event),
            screen: action => pipeline.screen(action, context()),
            decide: async (action, signal) => lifetime.aborted
                ? { kind: 'deny', message: 'The session has ended.' }
                : pipeline.decide(action, context(), AbortSignal.any([signal, lifetime])),
            editorContext: async () => model.info.shareContext
                ? Promise.race([windows.call('getEditorContext').catch(() => undefined), timeout(CONTEXT_TIMEOUT_MS).then(() => undefined)])
                : undefined,
            interrupt: () => this.interrupt(),
            ended: failure => lifetime.aborted || this.stop(failure)
        };
    }
}
