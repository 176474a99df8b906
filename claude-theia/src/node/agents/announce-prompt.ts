import { Prompt } from '../../common/prompt';
import { AgentHost } from '../session/agent-backend';

const MAX_TITLE_LENGTH = 40;

/** Shows a prompt in the transcript. The first one that is not a command also names the chat. */
export function announcePrompt(host: AgentHost, { id, text, attachments }: Prompt): void {
    host.emit({ type: 'entry', entry: { kind: 'user', id, text, attachments: attachments?.map(({ text: _, ...label }) => label) } });
    const start = [...text.trimStart().slice(0, 2 * MAX_TITLE_LENGTH + 1).split('\n')[0]];
    if (!host.info.title && start.length > 0 && start[0] !== '/') {
        host.update({ title: start.slice(0, MAX_TITLE_LENGTH).join('').trimEnd() + (start.length > MAX_TITLE_LENGTH ? '…' : '') });
    }
}
