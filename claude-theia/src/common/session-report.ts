export interface ContextShare {
    readonly name: string;
    readonly tokens: number;
}

export interface UsageLimit {
    readonly name: string;
    readonly percent: number;
    /** Milliseconds since 1970. */
    readonly resetsAt?: number;
}

export interface McpServerState {
    readonly name: string;
    readonly status: string;
    readonly enabled: boolean;
    readonly error?: string;
}

/** What the dashboard shows. A part that the agent does not report is absent. It holds no secret. */
export interface SessionReport {
    readonly context?: { readonly size: number; readonly shares: readonly ContextShare[] };
    readonly usage?: { readonly input: number; readonly output: number; readonly cacheRead: number; readonly cacheWrite: number; readonly costUsd?: number };
    readonly limits?: readonly UsageLimit[];
    readonly account?: { readonly email?: string; readonly organization?: string; readonly plan?: string; readonly provider?: string; readonly source?: string };
    readonly servers?: readonly McpServerState[];
    readonly settings?: unknown;
}

export type AgentControl =
    | { readonly kind: 'stopTask'; readonly id: string }
    | { readonly kind: 'reconnectServer'; readonly name: string }
    | { readonly kind: 'enableServer'; readonly name: string; readonly enabled: boolean };
