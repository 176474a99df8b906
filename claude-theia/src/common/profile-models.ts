/** Whether a model's ID names this version of GPT or a later one. */
export function isGptFrom(id: string, major: number, minor = 0): boolean {
    const [, its = -1, itsMinor = 0] = /^gpt-(\d)(?!\d)(?:\.(\d+))?/i.exec(id) ?? [];
    return +its > major || +its === major && +itsMinor >= minor;
}

/** How a model is asked to cache its prompt, if it can be. A router's prefix, as in `openai/gpt-5.6`, makes no difference. */
export function cacheControlOf(id: string): 'breakpoints' | 'retention' | undefined {
    const name = id.slice(id.lastIndexOf('/') + 1);
    return isGptFrom(name, 5, 6) ? 'breakpoints' : isGptFrom(name, 0) ? 'retention' : undefined;
}
