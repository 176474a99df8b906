import { Prompt } from './prompt';

export type SessionView = 'terminal';

export type SessionStatus = 'starting' | 'ready' | 'working' | 'waiting' | 'stopped' | 'failed';

/** In the order that Shift+Tab visits them. */
export const MODES = ['default', 'acceptEdits', 'plan'] as const;
export type Mode = typeof MODES[number];
export namespace Mode {
    export function is(value: unknown): value is Mode {
        return MODES.includes(value as Mode);
    }

    export function next(mode: Mode): Mode {
        return MODES[(MODES.indexOf(mode) + 1) % MODES.length];
    }
}

/** Why a session is not running. */
export interface Failure {
    readonly kind: 'untrusted' | 'missing' | 'exited' | 'silent' | 'lost' | 'error';
    readonly cause: string;
    readonly advice?: string;
    readonly command?: string;
    /** The last thing that the process printed. */
    readonly output?: string;
}

/** What identifies a session. It never changes, and is all that a tab needs to find its session again. */
export interface SessionKey {
    readonly id: string;
    readonly agent: string;
    readonly view: SessionView;
    /** The URI of the working folder. */
    readonly folder: string;
}

export interface SessionInfo {
    readonly status: SessionStatus;
    readonly mode: Mode;
    /** Prompts that wait for the agent to be ready. */
    readonly queue: readonly Prompt[];
    /** Whether prompts carry the active file and selection. */
    readonly shareContext: boolean;
    readonly title?: string;
    readonly model?: string;
    readonly version?: string;
    /** Only meaningful while the status is `failed`. */
    readonly failure?: Failure;
}
