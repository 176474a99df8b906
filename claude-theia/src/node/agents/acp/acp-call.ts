import { resolve } from 'node:path';
import * as z from 'zod';
import { ToolKind } from '../../../common/entry.js';
import { ToolCard } from '../driven/tool-calls.js';

const block = z.object({
    type: z.string(),
    content: z.object({ text: z.string().optional() }).optional(),
    path: z.string().optional(),
    oldText: z.string().nullish(),
    newText: z.string().optional()
});

export const callUpdate = z.object({
    toolCallId: z.string(),
    title: z.string().nullish(),
    kind: z.string().nullish(),
    status: z.string().nullish(),
    locations: z.array(z.object({ path: z.string() })).nullish(),
    content: z.array(block).nullish(),
    rawInput: z.unknown().optional(),
    rawOutput: z.unknown().optional()
});
export type CallUpdate = z.infer<typeof callUpdate>;

const DOES = new Map<unknown, ToolKind>([['read', 'read'], ['edit', 'edit'], ['delete', 'edit'], ['move', 'edit'], ['execute', 'command'], ['search', 'search'], ['fetch', 'web']]);
const PATH_FIELDS = ['path', 'paths', 'filePath', 'file_path', 'target_file', 'target_directory'];
const text = z.string().optional().catch(undefined);
const outputFields = z.object({ content: text, message: text, output: z.object({ OkayOutput: text, Error: text }).catch({}) }).catch({ output: {} });

/** A command that fails is still a "completed" call. These are the places where Grok, OpenCode and Copilot put its code. */
const exitFields = z.union([
    z.object({ exit_code: z.number() }).transform(raw => raw.exit_code),
    z.object({ metadata: z.object({ exit: z.number().nullable() }) }).transform(raw => raw.metadata.exit),
    z.object({ contents: z.array(z.object({ exitCode: z.number().optional() })) }).transform(raw => raw.contents.at(-1)?.exitCode)
]);

/** All that an agent has said about one tool call. */
export interface AcpCall extends CallUpdate {
    /** Most agents begin with the tool's name, and describe the call later. */
    readonly firstTitle: string;
    /** As a hook has reported it. */
    readonly toolName?: string;
}
export namespace AcpCall {
    export function merge(call: AcpCall | undefined, update: CallUpdate): AcpCall {
        const given = Object.entries(update).filter(([, value]) => value !== undefined && value !== null);
        return { toolCallId: update.toolCallId, firstTitle: update.title ?? update.kind ?? 'tool', ...call, ...Object.fromEntries(given) };
    }

    /** The input of a tool that takes plain text is its field `input`. */
    export function input({ rawInput }: CallUpdate): Record<string, unknown> {
        return z.record(z.string(), z.unknown()).safeParse(rawInput ?? {}).data ?? { input: rawInput };
    }

    /** The first of these fields of the input that is a text. */
    export function field(call: CallUpdate, ...names: string[]): string | undefined {
        const fields = input(call);
        return names.map(name => fields[name]).find(value => typeof value === 'string');
    }

    export function command(call: CallUpdate): string | undefined {
        return field(call, 'command', 'cmd');
    }

    export function paths(call: CallUpdate, cwd: string): string[] {
        const fields = input(call);
        const named = [...PATH_FIELDS.flatMap(name => fields[name]), ...call.locations?.map(({ path }) => path) ?? []];
        return [...new Set(named.flatMap(path => typeof path === 'string' && path ? resolve(cwd, path) : []))];
    }

    export function output({ content, rawOutput }: CallUpdate): string | undefined {
        const raw = outputFields.parse(rawOutput);
        return content?.flatMap(part => part.content?.text ?? []).join('\n') || (raw.content ?? raw.message ?? raw.output.OkayOutput ?? raw.output.Error);
    }

    export function exitCode({ kind, rawOutput }: CallUpdate): number | null | undefined {
        return kind === 'execute' ? exitFields.safeParse(rawOutput).data : undefined;
    }

    export function card(call: CallUpdate, name: string, cwd: string): ToolCard {
        const does = DOES.get(call.kind) ?? 'other';
        const shown = does === 'edit' || does === 'read' || does === 'command' || Object.keys(input(call)).length === 0;
        return {
            name, does,
            summary: does === 'other' ? undefined : field(call, 'description', 'pattern', 'url', 'query'),
            path: does === 'edit' || does === 'read' ? paths(call, cwd)[0] : undefined,
            command: does === 'command' ? command(call) : undefined,
            input: shown ? '' : JSON.stringify(input(call), undefined, 2)
        };
    }
}
