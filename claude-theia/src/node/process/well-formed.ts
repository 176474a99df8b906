/**
 * A replacer for `JSON.stringify`, for all that goes to an agent. A text that was cut to length can end in half an emoji. Codex and Copilot
 * never answer a message that has one, and a model's API refuses the whole conversation.
 */
export function wellFormed(_: string, value: unknown): unknown {
    return typeof value === 'string' ? value.toWellFormed() : value;
}
