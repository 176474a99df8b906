import { Emitter } from '@theia/core/lib/common/event';
import { FileUri } from '@theia/core/lib/common/file-uri';
import { nls } from '@theia/core/lib/common/nls';
import { errorMessage } from '../../common/error-message';
import { Prompt } from '../../common/prompt';
import { Failure, Mode, SessionInfo, SessionKey } from '../../common/session-info';
import { SessionEvent, SessionModel } from '../../common/session-model';
import { SessionClient, TerminalSize } from '../../common/session-protocol';
import { PendingInteractions } from '../approval/pending-interactions';
import { AgentConnection, AgentTerminal, LaunchError } from './agent-backend';
import { AgentLauncher, AgentRun, LaunchRequest } from './agent-launcher';
import { PromptQueue } from './prompt-queue';
import { SessionFeed, Viewer } from './session-feed';
import { HostServices, SessionHost } from './session-host';
import { tellObservers } from './session-observer';
import { SessionWindows } from './session-windows';
import { Uploads } from './uploads';

export interface SessionServices extends HostServices {
    readonly launcher: AgentLauncher;
}

/** One tab's worth of state. It outlives both its windows and each run of its agent. */
export class Session {
    readonly cwd: string;
    readonly feed = new SessionFeed(update => this.windows.attached.forEach(window => window.notifyUpdate(this.key.id, update)));
    readonly windows: SessionWindows;
    readonly interactions: PendingInteractions;
    readonly queue: PromptQueue;
    readonly uploads = new Uploads();
    /** The last run's terminal, which stays readable after the run. */
    terminal?: AgentTerminal;

    protected readonly onEventEmitter = new Emitter<SessionEvent>();
    readonly onEvent = this.onEventEmitter.event;

    protected size: TerminalSize = { cols: 100, rows: 30 };
    /** The options that the user has set, which each later run starts with. */
    protected choices: Record<string, string> = {};
    /** Aborts when the current run ends. */
    protected lifetime?: AbortController;
    protected run?: AgentRun;
    protected cleanUp: Promise<unknown> = Promise.resolve();

    constructor(readonly key: SessionKey, protected readonly services: SessionServices) {
        const { registry } = services;
        this.cwd = FileUri.fsPath(key.folder);
        this.windows = new SessionWindows(registry, this.cwd);
        this.interactions = new PendingInteractions(event => this.emit(event), () => registry.settings['claude.approvalTimeoutMinutes'] * 60_000);
        this.queue = new PromptQueue({
            sender: () => this.run && this.model.info.status === 'ready' ? prompt => this.connection.send(prompt) : undefined,
            changed: queue => this.update({ queue })
        });
        this.update({ mode: registry.settings['claude.defaultMode'] });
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

    attach(window: SessionClient): void {
        this.feed.sendSnapshot(this.viewer(window), this.terminal?.serialize());
        this.windows.attached.add(window);
    }

    async start(): Promise<void> {
        if (this.lifetime) {
            return;
        }
        const { signal } = this.lifetime = new AbortController();
        this.update({ status: 'starting' });
        const host = new SessionHost(this, this.services, signal);
        try {
            await this.cleanUp;
            const run = await this.services.launcher.launch(this.key.agent, this.launchRequest(), host);
            if (signal.aborted) {
                return await run.end();
            }
            this.run = run;
            this.terminal = run.connection.terminal;
            if (this.terminal) {
                this.terminal.resize(this.size);
                this.windows.attached.forEach(window => this.attach(window));
            }
            this.queue.resume();
        } catch (error) {
            host.ended(error instanceof LaunchError ? error.failure : { kind: 'error', cause: errorMessage(error) });
        }
    }

    async stop(failure?: Failure): Promise<void> {
        this.lifetime?.abort();
        this.lifetime = undefined;
        this.interactions.withdrawAll();
        this.feed.abandon();
        this.cleanUp = Promise.all([this.cleanUp, this.run?.end()]);
        this.run = undefined;
        this.update({ tasks: [], ...failure ? { status: 'failed', failure } : { status: 'stopped' } });
        await this.cleanUp;
    }

    async close(): Promise<void> {
        await Promise.all([this.stop(), this.uploads.remove()]);
    }

    async send(prompt: Prompt): Promise<void> {
        if (!this.run?.connection.takeAside?.(prompt)) {
            await this.queue.add(prompt);
        }
        tellObservers(this.services.observers, observer => observer.prompted?.(this.key, prompt));
    }

    async interrupt(): Promise<void> {
        if (this.model.busy) {
            this.queue.pause();
            await this.connection.interrupt();
        }
    }

    async setOption(option: string, value: string): Promise<void> {
        if (option === 'mode') {
            return this.setMode(value as Mode);
        }
        await this.connection.setOption(option, value);
        this.choices[option] = value;
    }

    resize(size: TerminalSize): void {
        this.size = size;
        this.terminal?.resize(size);
    }

    update(info: Partial<SessionInfo>): void {
        this.emit({ type: 'info', info });
    }

    emit(event: SessionEvent): void {
        this.feed.emit(event);
        this.onEventEmitter.fire(event);
        if (event.type === 'settled' && event.outcome === 'cancel') {
            this.queue.pause();
        } else if (event.type === 'info' && event.info.status === 'ready') {
            // A subagent can carry on in the background, and so can a side question.
            this.feed.abandon(entry => !entry.parent && entry.kind !== 'notice');
            this.queue.advance();
        }
    }

    protected async setMode(mode: Mode): Promise<void> {
        if (mode === 'bypass' && !this.services.registry.settings['claude.allowBypass']) {
            throw new Error(nls.localize('claude/mode/noBypass', 'Bypass is switched off. See the setting claude.allowBypass.'));
        }
        if (this.model.info.mode === 'bypass') {
            this.update({ mode: 'default' });
        }
        await this.connection.setOption('mode', mode === 'bypass' ? 'default' : mode);
        if (mode === 'bypass') {
            this.update({ mode });
        }
    }

    protected launchRequest(): LaunchRequest {
        const { mode, conversation } = this.model.info;
        return { view: this.key.view, cwd: this.cwd, mode, conversation, choices: this.choices, size: this.size, settings: this.services.registry.settings };
    }
}
