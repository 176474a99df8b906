import { SessionReport } from '../../../common/session-report.js';
import { WAIT_SECONDS } from '../approval-wait.js';
import { RpcTable } from '../driven/rpc-peer.js';
import { AcpCall } from './acp-call.js';

/** Sends a request about the open conversation. */
export type SessionRequest = (method: string, params?: object) => Promise<unknown>;

/** A call as a hook reports it. It needs an id or an input to be known by. */
export interface HookedCall {
    readonly toolName: string;
    readonly toolCallId?: string;
    readonly rawInput?: unknown;
}

/** Decides a call before the agent's own rules do. Gives the reason if it must not run. It answers within `limitMs`, if that is given. */
export type Interceptor = (call: HookedCall, limitMs?: number) => Promise<string | undefined>;

export interface ToolIdentity {
    readonly name: string;
    /** `ide` lets the call through, so it must rest on what neither the model nor another server can choose. */
    readonly caller: 'agent' | 'ide' | 'third-party';
    /** Stands in for the kind that the agent gives. */
    readonly kind?: string;
    /** The real input, if the call wraps it. */
    readonly input?: Readonly<Record<string, unknown>>;
    /** The tool only keeps the agent's own books, such as its list of tasks. */
    readonly harmless?: boolean;
}

/** Where an agent differs from what the protocol says or leaves open. */
export interface AcpQuirks {
    readonly args: readonly string[];
    /** Gives the arguments or handlers by which each call comes to `intercept`. */
    hook?(intercept: Interceptor): { readonly args?: readonly string[]; readonly requests?: RpcTable };
    readonly env?: Record<string, string>;
    /** The `_meta` of a new or resumed conversation. */
    readonly sessionMeta?: object;
    /** It has been told of our MCP servers in another way. */
    readonly knowsTools?: boolean;
    /** It takes images whatever it declares. */
    readonly takesImages?: boolean;
    /** It leaves the writing of every edit to us, so the user can change one. */
    readonly writesThroughIde?: boolean;
    /** Its values of the option `mode`. */
    readonly modes?: { readonly working: string; readonly planning: string };
    /** Whether a prompt that is sent during a turn joins it. */
    readonly joinsPrompts?: boolean;
    /** Rejects if the conversation that has just opened would not ask. `command` gives the unshown output of a slash command. */
    verify?(agent: { readonly extensions: object; command(text: string): Promise<string> }): Promise<void>;
    interject?(request: SessionRequest, text: string): Promise<unknown>;
    identify?(call: AcpCall): ToolIdentity;
    /** False for a slash command that would get around the approvals. */
    offersCommand?(name: string): boolean;
    /** The files that it may read for a prompt, with no tool call. Throws if the prompt would have it run a command that way. */
    attaches?(text: string): string[];
    /** Recognises a message of the program's own among the model's text. One without text is dropped. */
    notice?(text: string): { readonly topic: 'error' | 'warning' | 'info'; readonly text?: string } | undefined;
    readContext?(request: SessionRequest): Promise<SessionReport['context']>;
}

/** Our MCP calls wait for the user. */
export const TOOL_TIMEOUT_MS = WAIT_SECONDS * 1000;

/** Knows a tool of our servers by `<server><separator><tool>`. The tool's part may have only single underscores, or a longer server's name could pass for ours. */
export function ideToolName(name: string, servers: object, separator: string): string | undefined {
    const prefix = Object.keys(servers).map(server => server + separator).find(start => name.startsWith(start));
    return prefix && /^[a-z\d]+(_[a-z\d]+)*$/i.test(name.slice(prefix.length)) ? name.slice(prefix.length) : undefined;
}
