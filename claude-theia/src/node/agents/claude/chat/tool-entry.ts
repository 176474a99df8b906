import * as z from 'zod';
import { EntryPatch, ToolEntry, ToolKind } from '../../../../common/entry.js';
import { plainOutput } from '../../../process/plain-output.js';
import { formatHunks, ignoreEndings } from '../../../review/hunks.js';
import { describeInput, shownName } from '../../describe-input.js';
import { COMMAND_FIELDS } from '../claude-action.js';

const KINDS: [RegExp, ToolKind][] = [
    [/^Read$/, 'read'], [/^(Edit|Write|NotebookEdit)$/, 'edit'], [/^(Grep|Glob|ToolSearch)$/, 'search'], [/^Web/, 'web'], [/^(Agent|Task)$/, 'agent'],
    [/^(Todo|Task)[A-Z]|PlanMode$/, 'plan'], [/^AskUserQuestion$/, 'question'], [/^mcp__theia__/, 'ide']
];
/** Some thousand lines. The Changes view has the whole of a longer one. */
const MAX_DIFF_LENGTH = 200_000;

const details = z.object({
    structuredPatch: z.array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) })).optional(),
    type: z.string().optional(),
    content: z.unknown().optional(),
    file: z.object({ content: z.string().optional() }).optional()
}).catch({});

export const blockContent = z.union([z.string(), z.array(z.object({ type: z.string(), text: z.string().optional() }))]).default('');

export function contentText(content: z.infer<typeof blockContent>): string {
    return typeof content === 'string' ? content : content.map(({ type, text }) => text ?? `[${type}]`).join('\n');
}

/** How a call of one of Claude's tools shows in a transcript. */
export function describeCall(name: string, input: Record<string, unknown>): Omit<ToolEntry, 'id' | 'state'> {
    const card = describeInput(input, COMMAND_FIELDS);
    const does = card.command === undefined ? KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? 'other' : 'command';
    const shown = does === 'edit' ? input.new_source : input.plan ?? card.input;
    return { ...card, kind: 'tool', name: shownName(name), does, input: typeof shown === 'string' && shown || undefined };
}

function shorten(diff: string): string {
    return diff.length > MAX_DIFF_LENGTH ? `${diff.slice(0, MAX_DIFF_LENGTH)}\n…` : diff;
}

/** `result` is the CLI's structured form of the output, which has what was really read or written. */
export function describeResult(output: string, failed: boolean, result: unknown): EntryPatch {
    const { structuredPatch, type, content, file } = details.parse(result);
    if (failed) {
        return { state: 'failed', output: plainOutput(output).replace(/<\/?tool_use_error>|^PreToolUse:\S+ hook error: /g, '') };
    }
    if (type === 'create' && typeof content === 'string') {
        const lines = shorten(content).replace(/\r?\n$/, '').split(/\r?\n/).map(line => `+${line}`);
        return { state: 'done', diff: shorten(formatHunks([{ oldStart: 0, newStart: 1, lines }])) };
    }
    if (structuredPatch?.length) {
        // The CLI compares the new text with a copy of the file that has LF endings.
        return { state: 'done', diff: shorten(formatHunks(structuredPatch.flatMap(ignoreEndings))) };
    }
    // A subagent's report comes wrapped in instructions for the model.
    return { state: 'done', output: file?.content ?? (Array.isArray(content) ? contentText(blockContent.catch(output).parse(content)) : plainOutput(output)) };
}
