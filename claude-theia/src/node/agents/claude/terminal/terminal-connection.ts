import { Prompt } from '../../../../common/prompt';
import { Mode } from '../../../../common/session-info';
import { PtyTerminal } from '../../../process/pty-terminal';
import { AgentConnection, AgentHost, Launch } from '../../../session/agent-backend';
import { ClaudeCommand, claudePrompt } from '../claude-command';
import { readMode } from './claude-screen';
import { ReportFiles } from './report-files';
import { TerminalDriver } from './terminal-driver';
import { TerminalHooks } from './terminal-hooks';
import { terminalSettings } from './terminal-settings';
import { STATE_OSC, TerminalState } from './terminal-state';

const ESCAPE = '\x1b';
/** The first hook follows the input line within a second, even on a busy machine. */
const HOOK_WAIT_MS = 10_000;

/** Claude Code's interactive UI on a pseudo-terminal. */
export class TerminalConnection implements AgentConnection {
    readonly terminal: PtyTerminal;
    protected readonly command: ClaudeCommand;
    protected readonly state: TerminalState;
    protected readonly hooks: TerminalHooks;
    protected readonly driver: TerminalDriver;
    protected readonly reports: ReportFiles;
    protected readonly silence?: NodeJS.Timeout;
    protected unhooked?: NodeJS.Timeout;
    /** The session is not ready until it has shown that it runs our hooks, and which version it is. */
    protected readonly awaited = new Set(['hook', 'version']);
    protected shownMode?: Mode;

    constructor(executable: string, launch: Launch, protected readonly host: AgentHost) {
        this.state = new TerminalState((status, before) => {
            if (before === 'waiting') {
                this.hooks.dialogClosed();
            }
            host.update({ status });
        });
        this.hooks = new TerminalHooks(launch, host, this.state);
        const hookUrl = launch.gateway.route('hook', async (request, response, signal) => {
            response.json(await this.hooks.handle(request.body, signal));
        });
        this.reports = new ReportFiles(launch.scope.folder, {
            started: () => this.arrived('hook'),
            status: ({ version, model, session_name: title }) => {
                host.update({ version, model: model.display_name, ...title && { title } });
                const outdated = command.checkVersion(version);
                return outdated ? host.ended(outdated) : this.arrived('version');
            }
        });
        const command = this.command = new ClaudeCommand(executable, launch, {
            settings: terminalSettings(launch, hookUrl, this.reports),
            env: { COLORTERM: 'truecolor', CLAUDE_CODE_FORCE_SYNC_OUTPUT: '1' }
        });
        this.terminal = new PtyTerminal(executable, command.args, { cwd: launch.cwd, env: command.env, scope: launch.scope, log: launch.log, ...launch.size });
        this.driver = new TerminalDriver(this.terminal);
        this.silence = command.watchSilence(failure => host.ended(failure));
        this.terminal.onOsc(STATE_OSC, report => this.stateReported(report));
        this.terminal.onOutput(data => {
            clearTimeout(this.silence);
            host.emit({ type: 'output', data });
            this.readScreen(this.terminal.lines());
        });
        this.terminal.exited.then(exit => host.ended(command.exitFailure(exit, host.info.status === 'starting')));
    }

    async send(prompt: Prompt): Promise<void> {
        const text = claudePrompt(prompt);
        // Slash commands and shell escapes may raise neither a hook nor a change of state; the next redraw is all there is.
        const local = /^\s*[/!]/.test(text);
        const before = this.terminal.lines().join();
        this.hooks.expected = local ? undefined : prompt;
        try {
            await this.driver.submit(text, () => local ? this.terminal.lines().join() !== before : !this.hooks.expected);
        } finally {
            this.hooks.expected = undefined;
        }
    }

    async interrupt(): Promise<void> {
        this.terminal.write(ESCAPE);
    }

    async setOption(option: string, value: string): Promise<void> {
        if (option === 'mode' && Mode.is(value)) {
            await this.driver.setMode(value);
        }
    }

    dispose(): void {
        this.reports.dispose();
        [this.silence, this.unhooked].forEach(clearTimeout);
    }

    protected arrived(sign: 'hook' | 'version'): void {
        if (this.awaited.delete(sign) && this.awaited.size === 0) {
            this.state.refresh();
        }
    }

    protected stateReported(report: string): void {
        if (report === '?') {
            this.terminal.write(`\x1b]${STATE_OSC};?\x1b\\`);
        } else if (this.awaited.size === 0) {
            this.state.report(report);
        } else if (report.startsWith('state=working')) {
            this.requireHooks();
        }
    }

    protected requireHooks(): void {
        if (this.awaited.has('hook')) {
            this.host.ended(this.command.hooksOff());
        }
    }

    protected readScreen(lines: string[]): void {
        const mode = readMode(lines);
        if (mode && mode !== this.shownMode) {
            this.unhooked ??= setTimeout(() => this.requireHooks(), HOOK_WAIT_MS);
            this.shownMode = mode;
            this.hooks.modeReported(mode);
        }
    }
}
