import { ToolEntry } from '../../common/entry.js';

const PATH_FIELDS = ['file_path', 'notebook_path', 'path'];
const SUMMARY_FIELDS = ['subject', 'description', 'pattern', 'query', 'url', 'skill'];

/** Spreads a tool's input over its card, by the usual names of the fields. */
export function describeInput(given: unknown, commandFields: readonly string[] = []): Pick<ToolEntry, 'path' | 'summary' | 'command' | 'input'> {
    const input: Record<string, unknown> = typeof given === 'object' ? { ...given } : {};
    const keys = [PATH_FIELDS, SUMMARY_FIELDS, commandFields].map(fields => fields.find(field => typeof input[field] === 'string'));
    const [path, summary, command] = keys.map(key => key && input[key] as string);
    const rest = Object.entries(input).filter(([key]) => !keys.includes(key));
    const transfer = typeof input.source === 'string' && typeof input.destination === 'string' ? `${input.source} → ${input.destination}` : undefined;
    return { path, summary: summary ?? transfer, command, input: rest.length > 0 ? JSON.stringify(Object.fromEntries(rest), undefined, 2) : '' };
}

/** `mcp__server__tool` as a card names it. The IDE's own tools have an icon in place of the server. */
export function shownName(name: string): string {
    return name.replace(/^mcp__theia__(?!.*__)/, '').replace(/^mcp__(.+?)__/, '$1: ');
}
