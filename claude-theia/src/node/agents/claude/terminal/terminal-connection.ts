import { DisposableCollection } from '@theia/core/lib/common/disposable';
import { join } from 'node:path';
import { Prompt } from '../../../../common/prompt';
import { Mode } from '../../../../common/session-info';
import { PtyTerminal } from '../../../process/pty-terminal';
import { AgentConnection, AgentHost, Launch } from '../../../session/agent-backend';
import { ClaudeCommand, claudePrompt } from '../claude-command';
import { readMode } from './claude-screen';
import { watchStatusFile } from './status-file';
import { TerminalDriver } from './terminal-driver';
import { TerminalHooks } from './terminal-hooks';
import { terminalSettings } from './terminal-settings';
import { STATE_OSC, TerminalState } from './terminal-state';

const ESCAPE = '\x1b';
/** The status line follows the first screen within a second, even on a busy machine. */
const STATUS_WAIT_MS = 10_000;

/** Claude Code's interactive UI on a pseudo-terminal. */
export class TerminalConnection implements AgentConnection {
    readonly terminal: PtyTerminal;
    protected readonly hooks: TerminalHooks;
    protected readonly driver: TerminalDriver;
    protected readonly toDispose = new DisposableCollection();
    protected shownMode?: Mode;

    constructor(executable: string, launch: Launch, protected readonly host: AgentHost) {
        const state = new TerminalState((status, before) => {
            if (before === 'waiting') {
                this.hooks.dialogClosed();
            }
            host.update({ status });
        });
        this.hooks = new TerminalHooks(launch, host, state);
        const hookUrl = launch.gateway.route('hook', async (request, response, signal) => {
            response.json(await this.hooks.handle(request.body, signal));
        });
        const statusFile = join(launch.scope.folder, 'status.json');
        const command = new ClaudeCommand(executable, launch, {
            settings: terminalSettings(launch, hookUrl, statusFile),
            env: { COLORTERM: 'truecolor', CLAUDE_CODE_FORCE_SYNC_OUTPUT: '1' }
        });
        this.terminal = new PtyTerminal(executable, command.args, { cwd: launch.cwd, env: command.env, scope: launch.scope, ...launch.size });
        this.driver = new TerminalDriver(this.terminal);

        // Whatever switches our hooks off takes our status line with it. Until that has spoken, the session is not ready.
        let hooked = false;
        let unhooked: NodeJS.Timeout | undefined;
        const watcher = watchStatusFile(statusFile, info => {
            hooked = true;
            clearTimeout(unhooked);
            host.update(info);
            const outdated = command.checkVersion(info.version);
            return outdated ? host.ended(outdated) : state.refresh();
        });
        const silence = command.watchSilence(failure => host.ended(failure));
        this.toDispose.pushAll([{ dispose: () => watcher.close() }, { dispose: () => [silence, unhooked].forEach(clearTimeout) }]);
        this.terminal.onOsc(STATE_OSC, report => {
            if (report === '?') {
                this.terminal.write(`\x1b]${STATE_OSC};?\x1b\\`);
            } else if (hooked || report.includes('state=blocked')) {
                state.report(report);
            } else {
                clearTimeout(unhooked);
                unhooked = setTimeout(() => host.ended(command.hooksOff()), report.includes('state=working') ? 0 : STATUS_WAIT_MS);
            }
        });
        this.terminal.onOutput(data => {
            clearTimeout(silence);
            host.emit({ type: 'output', data });
            this.followMode();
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
        this.toDispose.dispose();
    }

    protected followMode(): void {
        const mode = readMode(this.terminal.lines());
        if (mode && mode !== this.shownMode) {
            this.shownMode = mode;
            this.hooks.modeReported(mode);
        }
    }
}
