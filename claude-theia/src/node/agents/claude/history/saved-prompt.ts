import { AttachmentLabel } from '../../../../common/prompt.js';
import { plainOutput } from '../../../process/plain-output.js';
import { SavedRecord } from './saved-record.js';

/** What the CLI and editors put into a user's message for the model alone. */
const HIDDEN = /^<(system-reminder|ide_\w+|task-notification|local-command-caveat)>/;
const OUTPUT = /^<(local-command|bash)-std(out|err)>/;
/** How `claudePrompt` writes an attachment. */
const ATTACHMENT = /(?:^|\n\n)(?:@"((?:\/|[A-Za-z]:\\)[^"\n]*)"|Lines (\d+) to (\d+) of (.+):\n<selection>\n[^]*?\n<\/selection>)(?=\n\n|$)/g;

/** The things that the CLI saves in the user's name. */
export type UserSpeech =
    | { readonly kind: 'prompt'; readonly id: string; readonly text: string }
    | { readonly kind: 'output'; readonly text: string }
    | { readonly kind: 'interruption' };

function tagged(text: string, tag: string): string | undefined {
    return new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(text)?.[1];
}

function textOf({ type, subtype, content, message, attachment }: SavedRecord): string {
    // A prompt that was sent during a turn is saved as an attachment.
    const queued = attachment?.type === 'queued_command' && attachment.commandMode === 'prompt' ? attachment.prompt : [];
    return subtype === 'local_command' ? content ?? '' : (type === 'user' ? message?.content ?? [] : queued)
        .filter(part => part.type !== 'tool_result' && !HIDDEN.test(part.text ?? '')).map(part => part.text ?? `[${part.type}]`).join('\n');
}

export function userSpeech(record: SavedRecord): UserSpeech | undefined {
    const text = record.isMeta || record.isCompactSummary || record.origin?.kind === 'task-notification' ? '' : textOf(record);
    if (OUTPUT.test(text)) {
        return { kind: 'output', text: plainOutput(text.replace(/<\/?(local-command|bash)-std(out|err)>/g, '\n')).trim() };
    }
    if (/^\[Request interrupted by user[^\]]*\]$/.test(text)) {
        return { kind: 'interruption' };
    }
    const command = text.startsWith('<command-') && `${tagged(text, 'command-name') ?? ''} ${tagged(text, 'command-args') ?? ''}`.trim();
    const shell = text.startsWith('<bash-input>') && `!${tagged(text, 'bash-input') ?? ''}`;
    return text ? { kind: 'prompt', id: record.attachment?.source_uuid ?? record.uuid, text: command || shell || text } : undefined;
}

/** Takes the attachments off the end of a prompt. A folder's kind is `file`, since the text does not tell. */
export function splitAttachments(whole: string): { text: string; attachments: AttachmentLabel[] } {
    const attachments: AttachmentLabel[] = [];
    let end = whole.length;
    for (const { 0: match, 1: file, 2: first, 3: last, 4: path, index } of [...whole.matchAll(ATTACHMENT)].reverse()) {
        if (index + match.length === end) {
            attachments.unshift(file ? { kind: 'file', path: file } : { kind: 'selection', path, lines: [Number(first), Number(last)] });
            end = index;
        }
    }
    return { text: whole.slice(0, end), attachments };
}
