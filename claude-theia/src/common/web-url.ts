/** Whether a link from a model or a tool may be opened. Anything else could run a command or a script. */
export function isWebUrl(url: string): boolean {
    return /^https?:\/\//i.test(url) && URL.canParse(url);
}
