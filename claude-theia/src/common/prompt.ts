import { EditorContext } from './ide-api';

/** Far above anything typed or pasted on purpose, and about as much as the largest context window holds. */
export const MAX_PROMPT_LENGTH = 2_000_000;

export interface Prompt {
    readonly id: string;
    readonly text: string;
    /** What the user was looking at when they sent it. */
    readonly context?: EditorContext;
}
