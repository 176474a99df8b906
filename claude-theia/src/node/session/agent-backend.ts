import { MaybePromise } from '@theia/core/lib/common/types';
import { UserSettings } from '../../common/claude-preferences';
import { EditorContext } from '../../common/ide-api';
import { Prompt } from '../../common/prompt';
import { Failure, Mode, SessionInfo, SessionView } from '../../common/session-info';
import { SessionEvent } from '../../common/session-model';
import { IdeCall, SessionOption, TerminalSize } from '../../common/session-protocol';
import { Decision, ToolAction, Verdict } from '../approval/tool-action';
import { GatewayAccess } from '../gateway/gateway';
import { ProcessScope } from '../process/process-scope';

export interface McpEndpoint {
    readonly url: string;
    readonly headers: Record<string, string>;
}

/** Everything that one run of an agent starts from. The scope and the gateway access end with the run. */
export interface Launch {
    readonly view: SessionView;
    readonly cwd: string;
    readonly mode: Mode;
    readonly size: TerminalSize;
    readonly settings: UserSettings;
    readonly env: Record<string, string>;
    /** MCP servers of our own, by name. They ask for approval themselves. */
    readonly tools: Record<string, McpEndpoint>;
    readonly scope: ProcessScope;
    readonly gateway: GatewayAccess;
}

export const LaunchContribution = Symbol('LaunchContribution');
/** Adds to a launch's `env` or `tools` before the agent starts. If it throws, the session fails. */
export interface LaunchContribution {
    contribute(launch: Launch, host: AgentHost): MaybePromise<void>;
}

/** The session, as an agent's adapter sees it. Once the run has ended, its events are ignored and its calls denied. */
export interface AgentHost {
    readonly info: SessionInfo;
    readonly roots: readonly string[];
    /** Calls the window that last used the session, or another on the same workspace. Rejects if there is none. */
    readonly ide: IdeCall;
    emit(event: SessionEvent): void;
    /** Runs the policies. Never prompts. */
    screen(action: ToolAction): Promise<Verdict>;
    /** Runs the whole pipeline, and asks the user if needed. Never rejects. */
    decide(action: ToolAction, signal: AbortSignal): Promise<Decision>;
    /** The context for a prompt that did not come through `send`, if the user shares it and a window answers. */
    editorContext(): Promise<EditorContext | undefined>;
    /** Ends the turn, as the Stop button does. */
    interrupt(): Promise<void>;
    /** Reports that the agent is gone, or must go. */
    ended(failure?: Failure): void;
}

export interface AgentTerminal {
    write(data: string): void;
    resize(size: TerminalSize): void;
    serialize(): string;
}

/** A running agent. Its processes belong to the launch's scope, which ends them. */
export interface AgentConnection {
    /** Called only while the agent is ready. Resolves once the agent has taken the prompt. */
    send(prompt: Prompt): Promise<void>;
    interrupt(): Promise<void>;
    setOption(option: SessionOption, value: string): Promise<void>;
    dispose(): void;
    readonly terminal?: AgentTerminal;
}

export const AgentBackend = Symbol('AgentBackend');
export interface AgentBackend {
    readonly id: string;
    /** Rejects with a `LaunchError` for a failure that the user can act on. */
    start(launch: Launch, host: AgentHost): Promise<AgentConnection>;
}

export class LaunchError extends Error {
    constructor(readonly failure: Failure) {
        super(failure.cause);
    }
}
