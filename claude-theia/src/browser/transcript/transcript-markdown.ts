import { Entry } from '../../common/entry';
import { Transcript } from '../../common/transcript';

function fenced(code: string | undefined, language = ''): string | undefined {
    const fence = '`'.repeat((code?.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
    return code && `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

function quoted(text: string): string {
    return text && text.replace(/^/gm, '> ');
}

function blocks(entry: Entry, inside: string): (string | undefined)[] {
    switch (entry.kind) {
        case 'user':
            return ['## You', entry.text, entry.attachments?.map(({ path, lines }) => `- ${path}${lines ? `:${lines.join('-')}` : ''}`).join('\n'), '## Claude'];
        case 'text':
            return [entry.text];
        case 'thinking':
            return [quoted(`*Thoughts*\n\n${entry.text}`)];
        case 'tool':
            return [
                [`**${entry.name}**`, entry.path, entry.summary, entry.state === 'failed' && '(failed)'].filter(Boolean).join(' '),
                fenced(entry.command, 'sh'), fenced(entry.input), fenced(entry.diff, 'diff'), quoted(inside), fenced(entry.output)
            ];
        case 'notice':
            return [quoted(entry.text), fenced(entry.detail)];
    }
}

export function transcriptMarkdown(transcript: Transcript, ids: readonly string[] = transcript.rows): string {
    return ids.flatMap(id => blocks(transcript.get(id)!, transcriptMarkdown(transcript, transcript.childrenOf(id)))).filter(Boolean).join('\n\n');
}
