import { Emitter } from '@theia/core/lib/common/event';
import { FileUri } from '@theia/core/lib/common/file-uri';
import { nls } from '@theia/core/lib/common/nls';
import { errorMessage } from '../../common/error-message.js';
import { Locks } from '../../common/locks.js';
import { Prompt } from '../../common/prompt.js';
import { Failure, SessionInfo, SessionKey } from '../../common/session-info.js';
import { SessionEvent, SessionModel } from '../../common/session-model.js';
import { SessionClient } from '../../common/session-protocol.js';
import { TerminalSize } from '../../common/terminal-output.js';
import { PendingInteractions } from '../approval/pending-interactions.js';
import { isInside, realPath } from '../approval/real-path.js';
import { WriteBacklog } from '../store/write-backlog.js';
import { AgentConnection, AgentTerminal, LaunchError } from './agent-backend.js';
import { AgentLauncher, AgentRun, LaunchRequest } from './agent-launcher.js';
import { IdleWatch } from './idle-watch.js';
import { checkPromptLength, PromptQueue } from './prompt-queue.js';
import { SessionFeed, Viewer } from './session-feed.js';
import { HostServices, SessionHost } from './session-host.js';
import { tellObservers } from './session-observer.js';
import { SessionOptions } from './session-options.js';
import { SessionWindows } from './session-windows.js';
import { Uploads } from './uploads.js';

export interface SessionServices extends HostServices {
    readonly launcher: AgentLauncher;
}

/** One tab's worth of state. It outlives both its windows and each run of its agent. */
export class Session {
    readonly cwd: string;
    readonly feed: SessionFeed = new SessionFeed(update => this.windows.attached.forEach(window => window.notifyUpdate(this.key.id, update)), () => this.windows.watching.size > 0);
    readonly windows: SessionWindows;
    readonly interactions: PendingInteractions;
    readonly queue: PromptQueue;
    readonly options: SessionOptions;
    readonly uploads = new Uploads();
    readonly backlog = new WriteBacklog(message => this.services.registry.warn(message));
    /** The last run's terminal, which stays readable after the run. */
    terminal?: AgentTerminal;
    updatedAt = Date.now();

    protected readonly onEventEmitter = new Emitter<SessionEvent>();
    readonly onEvent = this.onEventEmitter.event;

    protected size: TerminalSize = { cols: 100, rows: 30 };
    protected readonly idle: IdleWatch;
    /** Resolves when the transcript has the end of a resumed conversation. */
    protected readonly loaded: Promise<void>;
    /** Aborts when the current run ends. */
    protected lifetime?: AbortController;
    protected run?: AgentRun;
    protected cleanUp: Promise<unknown> = Promise.resolve();

    constructor(readonly key: SessionKey, protected readonly services: SessionServices, initial: Partial<SessionInfo>) {
        const { registry } = services;
        this.cwd = FileUri.fsPath(key.folder);
        this.windows = new SessionWindows(registry, this.cwd, key.origin && FileUri.fsPath(key.origin));
        this.interactions = new PendingInteractions(event => this.emit(event), () => registry.settings['claude.approvalTimeoutMinutes'] * 60_000);
        this.queue = new PromptQueue({
            sender: () => this.run && this.model.info.status === 'ready' ? prompt => this.connection.send(prompt) : undefined,
            changed: queue => this.update({ queue })
        });
        this.options = new SessionOptions(this, registry);
        this.idle = new IdleWatch(this, () => registry.settings['claude.idleMinutes']);
        const mode = Locks.modeOrDefault(registry.policy.locks, initial.mode ?? registry.settings['claude.defaultMode']);
        this.update({ ...initial, mode, agent: services.launcher.agents.find(key.agent)?.description, status: 'ready', asleep: true });
        this.loaded = this.loadHistory().catch(error => registry.warn(errorMessage(error)));
    }

    get model(): SessionModel {
        return this.feed.model;
    }

    get connection(): AgentConnection {
        if (!this.run) {
            throw new Error(nls.localize('claude/session/notRunning', 'The session is not running.'));
        }
        return this.run.connection;
    }

    viewer(window: SessionClient): Viewer {
        return update => window.notifyUpdate(this.key.id, update);
    }

    async attach(window: SessionClient): Promise<void> {
        await this.loaded;
        this.feed.sendSnapshot(this.viewer(window), this.terminal && { size: this.size, data: this.terminal.serialize() });
        this.windows.attached.add(window);
    }

    watch(window: SessionClient, watching: boolean): void {
        this.windows.watching[watching ? 'add' : 'delete'](window);
        this.idle.check();
        if (watching) {
            this.feed.catchUp();
            this.wake();
        }
    }

    async start(): Promise<void> {
        if (this.lifetime) {
            return;
        }
        const { signal } = this.lifetime = new AbortController();
        this.update({ status: 'starting', asleep: false });
        const host = new SessionHost(this, this.services, signal);
        try {
            await Promise.all([this.cleanUp, this.loaded]);
            const locks = this.services.registry.policy.require([this.cwd, ...this.windows.folders]);
            host.update({ mode: Locks.modeOrDefault(locks, this.model.info.mode) });
            const run = await this.services.launcher.launch(this.key, this.launchRequest(), host);
            if (signal.aborted) {
                return await run.end();
            }
            this.run = run;
            this.terminal = run.connection.terminal;
            if (this.terminal) {
                this.terminal.resize(this.size);
                this.windows.attached.forEach(window => this.attach(window));
            }
            this.options.instructIfDue();
            this.queue.resume();
        } catch (error) {
            host.ended(error instanceof LaunchError ? error.failure : { kind: 'error', cause: errorMessage(error) });
        }
    }

    stop(failure?: Failure): Promise<void> {
        return this.endRun({ asleep: false, ...failure ? { status: 'failed', failure } : { status: 'stopped' } });
    }

    sleep(): void {
        return void (this.run?.connection.holdsWork?.() ? this.idle.check() : this.endRun({ asleep: true }));
    }

    async close(): Promise<void> {
        await Promise.all([this.stop(), this.uploads.remove()]);
    }

    /** Gives whether the prompt started a turn at once. */
    async send(prompt: Prompt): Promise<boolean> {
        checkPromptLength(prompt);
        const started = !this.run?.connection.takeAside?.(prompt) && await this.queue.add(prompt);
        this.wake();
        tellObservers(this.services.observers, observer => this.backlog.run(() => observer.prompted?.(this.key, prompt)));
        return started;
    }

    async interrupt(): Promise<void> {
        if (this.model.busy) {
            this.queue.pause();
            await this.connection.interrupt();
        }
    }

    resize(size: TerminalSize): void {
        if (size.cols !== this.size.cols || size.rows !== this.size.rows) {
            this.size = size;
            this.terminal?.resize(size);
            this.emit({ type: 'output', size, data: '' });
        }
    }

    update(info: Partial<SessionInfo>): void {
        this.emit({ type: 'info', info });
    }

    emit(event: SessionEvent): void {
        this.feed.emit(event);
        this.onEventEmitter.fire(event);
        if (event.type === 'info' || event.type === 'asked' || event.type === 'settled') {
            this.updatedAt = Date.now();
            this.idle.check();
        }
        if (event.type === 'entry' || event.type === 'patch') {
            const entry = this.model.transcript.get(event.type === 'entry' ? event.entry.id : event.id);
            tellObservers(this.services.observers, observer => entry && observer.entryChanged?.(this.key, this.model.info, entry));
        }
        if (event.type === 'settled' && event.outcome === 'cancel') {
            this.queue.pause();
        } else if (event.type === 'info' && event.info.status === 'ready') {
            // A subagent can carry on in the background, and so can a side question and a task.
            this.feed.abandon(entry => !entry.parent && entry.kind !== 'notice' && !this.model.info.tasks?.some(({ id }) => id === entry.id));
            this.queue.advance();
        }
    }

    wake(): void {
        if (this.model.info.asleep) {
            this.start();
        }
    }

    protected async endRun(info: Partial<SessionInfo>): Promise<void> {
        this.lifetime?.abort();
        this.lifetime = undefined;
        this.interactions.withdrawAll();
        this.feed.abandon();
        this.cleanUp = Promise.all([this.cleanUp, this.run?.end()]);
        this.run = undefined;
        this.update({ tasks: [], ...info });
        await this.cleanUp;
    }

    protected async loadHistory(): Promise<void> {
        const { conversation } = this.model.info;
        const source = conversation && this.key.view === 'chat' ? await this.services.launcher.historyOf(this.key) : undefined;
        const reader = await source?.history?.open(source.place, conversation!);
        if (reader) {
            await this.feed.resume(reader);
            this.update(reader.info);
        }
    }

    protected launchRequest(): LaunchRequest {
        const { key: { view }, cwd, size, model: { info: { mode, conversation, choices = {}, args, otherRoots = true } } } = this;
        const extraFolders = otherRoots ? this.windows.roots.filter(root => !isInside(root, realPath(cwd))) : [];
        return { view, cwd, mode, conversation, choices, size, extraFolders, args, settings: this.services.registry.settings };
    }
}
