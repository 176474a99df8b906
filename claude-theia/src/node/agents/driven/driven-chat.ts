import { nls } from '@theia/core/lib/common/nls';
import { randomUUID } from 'node:crypto';
import { errorMessage } from '../../../common/error-message.js';
import { Prompt } from '../../../common/prompt.js';
import { Failure, Mode, SessionInfo } from '../../../common/session-info.js';
import { AgentControl, SessionReport } from '../../../common/session-report.js';
import { JsonProcess } from '../../process/json-process.js';
import { AgentConnection, AgentHost, Launch, LaunchError } from '../../session/agent-backend.js';
import { afterFirstWords } from '../../store/after-first-words.js';
import { AgentProgram, ProgramFailures } from '../agent-program.js';
import { announcePrompt } from '../announce-prompt.js';
import { AgentDriver, AgentInput, AgentPreset, SignedOutError } from './agent-driver.js';
import { ChatWriter } from './chat-writer.js';
import { ConversationLog } from './conversation-log.js';
import { DrivenOptions } from './driven-options.js';
import { PromptBuilder } from './prompt-builder.js';
import { runProgram } from './run-program.js';
import { ToolCalls } from './tool-calls.js';

/** An agent that goes on for this long after Stop is ended, since it may be running anything. */
const STOP_TIMEOUT_MS = 10_000;

/** A chat with any agent but Claude: its start, its turns and its errors. */
export class DrivenChat implements AgentConnection {
    protected readonly chat: ChatWriter;
    protected readonly calls: ToolCalls;
    protected readonly prompts: PromptBuilder;
    protected readonly failures: ProgramFailures;
    /** Our id for the conversation, which outlasts an agent that forgets it. */
    protected readonly conversation: string;
    protected driver?: AgentDriver;
    protected options?: DrivenOptions;
    protected commandLine: string[] = [];
    /** The agent's id, once it has opened the conversation. */
    protected opened?: string;
    protected turn?: AbortController;
    /** What the agent is still to hear. */
    protected readonly untold: string[] = [];
    protected timer?: NodeJS.Timeout;
    protected touched = false;
    protected disposed = false;

    constructor(
        protected readonly program: AgentProgram & { readonly executable: string },
        protected readonly log: ConversationLog,
        protected readonly launch: Launch,
        protected readonly host: AgentHost
    ) {
        this.conversation = launch.conversation ?? randomUUID();
        this.chat = new ChatWriter(host, () => this.prompts.forget());
        this.calls = new ToolCalls(host, this.chat, { signal: () => this.turn?.signal, finished: () => this.passOnNews() });
        this.prompts = new PromptBuilder(launch, host);
        this.failures = new ProgramFailures(program, () => this.commandLine);
    }

    /** A failure ends the run. */
    async start(preset: AgentPreset): Promise<void> {
        const { launch, host, chat, calls } = this;
        this.timer = this.failures.watchSilence(launch, failure => host.ended(failure));
        try {
            this.driver = await preset.createDriver({
                launch, host, chat, calls,
                spawn: (args, env, receive) => this.spawn(args, env, receive),
                run: args => runProgram(this.program.executable, args, launch),
                tell: (text, later) => void this.tell(text, later),
                memory: this.log.memory(launch.cwd, this.conversation)
            });
            this.options = new DrivenOptions(this.driver, host, chat);
            const { version } = await this.driver.connect();
            const signIn = await this.open().then(() => undefined, error => error instanceof SignedOutError ? 'missing' as const : Promise.reject(error));
            clearTimeout(this.timer);
            host.update({ version, signIn, status: 'ready' });
        } catch (error) {
            host.ended(error instanceof LaunchError ? error.failure : this.failures.failure('error', errorMessage(error)));
        }
    }

    async send(prompt: Prompt): Promise<void> {
        const { host } = this;
        const images = await this.prompts.images(prompt, this.driver!.takesImages);
        this.turn = new AbortController();
        host.update({ status: 'working', conversation: this.conversation, tokens: undefined });
        announcePrompt(host, prompt);
        host.turnStarted({ id: prompt.id, text: prompt.text });
        this.runTurn(prompt, images, this.turn.signal);
    }

    async interrupt(): Promise<void> {
        if (this.turn && !this.turn.signal.aborted) {
            const cause = nls.localize('claude/agents/noStop', '{0} did not stop, so it was ended.', this.program.label);
            this.timer = setTimeout(() => this.end({ kind: 'error', cause }), STOP_TIMEOUT_MS);
            this.turn.abort();
        }
    }

    async setOption(option: string, value: string): Promise<void> {
        if (option !== 'mode') {
            await this.options?.set(option, value);
        } else if (Mode.is(value)) {
            await (this.opened && this.driver?.setPlanning?.(value === 'plan'));
            this.host.update({ mode: value });
        }
    }

    async report(): Promise<SessionReport> {
        return { limits: this.host.info.usage?.limits, ...this.opened && await this.driver?.report?.() };
    }

    async control(control: AgentControl): Promise<void> {
        await (control.kind === 'stopTask' && this.calls.stopTask(control.id));
    }

    dispose(): void {
        this.disposed = true;
        clearTimeout(this.timer);
        this.turn?.abort();
        this.driver?.dispose();
    }

    protected spawn(args: string[], env: Record<string, string>, receive: (message: unknown) => void): JsonProcess {
        if (this.disposed) {
            throw new Error('The session has ended.');
        }
        const { cwd, scope, log } = this.launch;
        this.commandLine = [this.program.executable, ...args];
        log.learnSecrets(env);
        return new JsonProcess(this.program.executable, args, { cwd, env: { ...this.launch.env, ...env }, scope, log }, {
            message: receive,
            broken: cause => this.chat.notify('error', nls.localize('claude/agents/broken', '{0} sent something that could not be read.', this.program.label), cause),
            exited: exit => this.end(this.failures.exitFailure(exit, true))
        });
    }

    /** The log gets the text that was streaming, and the journal an edit that the agent had no time to report. */
    protected end(failure?: Failure): void {
        this.chat.endText('failed');
        this.calls.endTurn().then(() => this.host.ended(failure));
    }

    protected async open(): Promise<void> {
        const { host, launch } = this;
        const driver = this.driver!;
        const saved = launch.conversation && await this.log.agentId(launch.cwd, launch.conversation);
        const id = await driver.open(saved).catch(async error => {
            const fresh = saved && !(error instanceof SignedOutError) ? await driver.open() : await Promise.reject(error);
            this.chat.notify('warning', nls.localize('claude/agents/forgot', '{0} could not take up the conversation, and goes on without it.', this.program.label),
                errorMessage(error));
            host.update({ instructed: false });
            return fresh;
        });
        await this.options!.start(launch.choices);
        await driver.setPlanning?.(host.info.mode === 'plan');
        this.opened = id;
    }

    protected async runTurn(prompt: Prompt, images: AgentInput['images'], signal: AbortSignal): Promise<void> {
        const { host } = this;
        let signIn: SessionInfo['signIn'];
        const { instructed } = host.info;
        const held = this.prompts.isCommand(prompt.text) ? this.untold.splice(0) : [];
        try {
            await (this.opened ?? this.open());
            // Only the first one is needed to resume.
            Promise.resolve(this.touched && afterFirstWords()).then(() => this.log.touch(this.launch.cwd, this.conversation, this.opened!, prompt.text))
                .catch(error => console.warn('A conversation was not saved.', error));
            this.touched = true;
            let input = { text: [...this.untold.splice(0), await this.prompts.text(prompt)].join('\n\n'), images };
            while (input.text && !signal.aborted) {
                await this.driver!.prompt(input, signal);
                this.chat.endText();
                await this.calls.endTurn();
                input = { text: signal.aborted ? '' : [await host.takeNews(), ...this.untold.splice(0)].filter(Boolean).join('\n\n'), images: [] };
            }
            this.untold.unshift(...input.text ? [input.text] : []);
        } catch (error) {
            signIn = error instanceof SignedOutError ? this.opened ? 'refused' : 'missing' : undefined;
            // The agent may not have taken the message.
            this.prompts.forget();
            host.update({ instructed: instructed && host.info.instructed });
            await this.calls.endTurn();
            if (!signal.aborted) {
                this.chat.notify('error', errorMessage(error));
            }
        }
        clearTimeout(this.timer);
        this.turn = undefined;
        this.untold.unshift(...held);
        this.chat.endText();
        if (signal.aborted) {
            this.chat.notify('info', nls.localize('claude/notice/interrupted', 'Interrupted'));
        }
        host.update({ status: 'ready', signIn });
    }

    protected async passOnNews(): Promise<void> {
        const news = this.driver?.steer && this.turn && !this.turn.signal.aborted && await this.host.takeNews();
        return news ? this.tell(news) : undefined;
    }

    protected async tell(text: string, later = false): Promise<void> {
        const steerable = !later && this.driver?.steer && this.turn && !this.turn.signal.aborted;
        if (!steerable || !await this.driver!.steer!(text).catch(() => false)) {
            this.untold.push(text);
        }
    }
}
