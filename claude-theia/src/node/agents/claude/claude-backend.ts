import { nls } from '@theia/core/lib/common/nls';
import { BackendApplicationPath } from '@theia/core/lib/node/backend-application';
import { injectable } from '@theia/core/shared/inversify';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Check } from '../../../common/session-protocol';
import { findExecutable } from '../../process/find-executable';
import { AgentBackend, AgentConnection, AgentHost, Launch, LaunchError } from '../../session/agent-backend';
import { diagnoseCli } from './claude-diagnosis';
import { ClaudeHistory } from './history/claude-history';

const INSTALL_COMMAND = 'npm install -g @anthropic-ai/claude-code';

@injectable()
export class ClaudeBackend implements AgentBackend {
    readonly id = 'claude';
    readonly label = 'Claude';
    readonly history = new ClaudeHistory();

    async start(launch: Launch, host: AgentHost): Promise<AgentConnection> {
        const executable = await this.findCli(launch);
        // Loaded on demand, so that the IDE's start does not pay for them.
        switch (launch.view) {
            case 'terminal': return new (await import('./terminal/terminal-connection.js')).TerminalConnection(executable, launch, host);
            case 'chat': return new (await import('./chat/chat-connection.js')).ChatConnection(executable, launch, host);
            case 'sign-in': return new (await import('../sign-in-connection.js')).SignInConnection(executable, ['auth', 'login'], launch, host);
        }
    }

    diagnose(setting: Pick<Launch, 'settings' | 'env' | 'scope'>): Promise<Check[]> {
        return diagnoseCli(() => this.findCli(setting), setting);
    }

    protected async findCli({ settings, env }: Pick<Launch, 'settings' | 'env'>): Promise<string> {
        const chosen = settings['claude.executablePath'].trim();
        const found = await findExecutable(chosen || 'claude', env) ?? (chosen ? undefined : this.bundledCli());
        if (!found) {
            throw new LaunchError({
                kind: 'missing',
                command: chosen || 'claude',
                cause: chosen
                    ? nls.localize('claude/launch/badPath', 'The setting claude.executablePath does not name a program that can be run.')
                    : nls.localize('claude/launch/notFound', 'Claude Code is not on PATH or in the usual install folders.'),
                advice: nls.localize('claude/launch/install', 'Install it with "{0}", or set claude.executablePath to its full path.', INSTALL_COMMAND)
            });
        }
        return found;
    }

    /** The copy that the application has as a dependency, if it has one. */
    protected bundledCli(): string | undefined {
        try {
            return createRequire(join(BackendApplicationPath, 'package.json')).resolve('@anthropic-ai/claude-code/bin/claude.exe');
        } catch {
            return undefined;
        }
    }
}
