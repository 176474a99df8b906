import { nls } from '@theia/core/lib/common/nls';
import { basename } from 'node:path';
import { Prompt } from '../../../common/prompt.js';
import { readBytes } from '../../review/text-file.js';
import { AgentHost, Launch } from '../../session/agent-backend.js';
import { promptText } from '../../session/describe-context.js';
import { readObjection } from '../../tools/read-objection.js';
import { AgentInput } from './agent-driver.js';

/** How each type's file begins. Providers refuse an image whose type is named wrongly, and a download often has the wrong extension. */
const IMAGE_TYPES = Object.entries({ png: /^\x89PNG/, jpeg: /^\xFF\xD8\xFF/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s });

/** About 10,000 tokens. */
const MAX_CONTEXT_LENGTH = 40_000;

const isImage = (path: string): boolean => /\.(png|jpe?g|gif|webp)$/i.test(path);

/** Words a prompt for an agent. What the IDE knows goes in full at first, and after that only when it has changed. */
export class PromptBuilder {
    protected readonly told = new Map<string, string>();

    constructor(protected readonly launch: Launch, protected readonly host: AgentHost) { }

    /** Rejects if the prompt has an image that cannot be sent, so that its author keeps it. */
    images({ attachments = [] }: Prompt, taken: boolean): Promise<AgentInput['images']> {
        return Promise.all(attachments.filter(({ kind, path }) => kind === 'file' && isImage(path)).map(async ({ path }) => {
            if (!taken) {
                throw new Error(nls.localize('claude/agents/noImages', 'This model takes no images. Remove {0}, or choose another model.', basename(path)));
            }
            const objection = await readObjection(this.host, [path], 'agent');
            const bytes = objection === undefined && readBytes(path);
            if (!bytes) {
                throw new Error(objection ?? nls.localize('claude/agents/lostImage', '{0} does not exist.', path));
            }
            const [type] = IMAGE_TYPES.find(([, start]) => start.test(bytes.toString('latin1', 0, 12))) ?? [];
            if (!type) {
                throw new Error(nls.localize('claude/agents/badImage', '{0} is not a PNG, JPEG, GIF or WebP image.', basename(path)));
            }
            return { mimeType: `image/${type}`, base64: bytes.toString('base64') };
        }));
    }

    async text(prompt: Prompt): Promise<string> {
        const { host, launch } = this;
        const text = promptText(prompt, path => `${isImage(path) ? 'Attached image' : 'Attached, for you to read'}: ${path}`);
        if (this.isCommand(text)) {
            // It may compact the conversation, which not every agent reports.
            this.forget();
            return text;
        }
        const instructions = host.takeInstructions();
        const planning = host.info.mode === 'plan';
        const news = [
            this.ifChanged('workspace', `You are ${host.info.agent?.label}, in an IDE session. Working folder: ${launch.cwd}\nWorkspace roots: ${host.roots.join(', ')}`),
            instructions && `The user's instructions for this session:\n${instructions}`,
            (planning || this.told.has('mode')) && this.ifChanged('mode', planning ? 'The session is in Plan mode: change no file, and propose a plan.' : 'Plan mode is over.'),
            ...(await host.promptContext(prompt, MAX_CONTEXT_LENGTH)).map(([id, told]) => this.ifChanged(id, told))
        ].filter(Boolean);
        // Agents name a conversation after its first words.
        return news.length > 0 ? `${text}\n\n<ide-context>\n${news.join('\n\n')}\n</ide-context>` : text;
    }

    /** An agent knows its own command only at the very start of a message, and takes the rest for its arguments. */
    isCommand(text: string): boolean {
        return !!this.host.info.commands?.some(({ name }) => text.split(/\s/, 1)[0] === `/${name}`);
    }

    /** The agent may have lost what it was told, so the next prompt has it again. */
    forget(): void {
        this.told.forEach((_, topic) => this.told.set(topic, ''));
    }

    protected ifChanged(topic: string, text: string): string | undefined {
        const known = this.told.get(topic) === text;
        this.told.set(topic, text);
        return known ? undefined : text;
    }
}
