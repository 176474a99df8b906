import { nls } from '@theia/core/lib/common/nls';
import { createHash } from 'node:crypto';
import { appendFile, mkdir, open, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { ConversationList, ConversationSummary } from '../../../common/conversation';
import { Entry } from '../../../common/entry';
import { LineSplitter } from '../../process/line-splitter';
import { ConversationHistory, HistoryPlace, HistoryReader } from '../../session/conversation-history';
import { DataFolder } from '../../store/data-folder';
import { JsonStore } from '../../store/json-store';
import { titleFrom } from '../announce-prompt';

const summary = z.object({ agentId: z.string(), firstPrompt: z.string(), updatedAt: z.number(), name: z.string().optional() });
const FORMAT = { version: 1, schema: z.object({ summary: summary.optional() }) };
const line = z.object({ version: z.literal(1), entry: z.looseObject({ id: z.string(), kind: z.string() }).optional(), memory: z.unknown().optional() });

/** Enough to recognise a conversation by. */
const MAX_PROMPT_LENGTH = 200;

type Line = Omit<z.infer<typeof line>, 'version'>;

/** The appends under way, by conversation. A read waits for them. */
const writing = new Map<string, Promise<void>>();

/**
 * The transcripts of one agent, which can be listed and shown without starting it. Each has a summary that names the agent's own record, and a
 * file of JSON lines that only grows: a later line replaces the entry of the same id.
 */
export class ConversationLog implements ConversationHistory {
    constructor(protected readonly agent: string, protected readonly data: DataFolder) { }

    async list({ cwd }: HistoryPlace, limit: number): Promise<ConversationList> {
        const names = await readdir(await this.data.path(this.folder(cwd))).catch(error => error.code === 'ENOENT' ? [] : Promise.reject(error));
        const conversations: ConversationSummary[] = [];
        for (const id of names.flatMap(name => /^([\w-]+)\.json$/.exec(name)?.[1] ?? [])) {
            const { agentId: _, ...found } = (await (await this.summary(cwd, id)).read()).summary ?? { agentId: '' };
            conversations.push(...'updatedAt' in found ? [{ id, ...found }] : []);
        }
        return { conversations: conversations.sort((a, b) => b.updatedAt - a.updatedAt).slice(0, limit), problems: [] };
    }

    async open({ cwd }: HistoryPlace, id: string): Promise<HistoryReader | undefined> {
        const saved = (await (await this.summary(cwd, id)).read()).summary;
        const byId = new Map((await this.read(cwd, id)).flatMap(({ entry }) => entry ? [[entry.id, entry] as const] : []));
        const entries = [...byId.values()].map(entry => entry.state === 'running' ? { ...entry, state: 'failed' } : entry) as unknown as Entry[];
        return entries.length === 0 ? undefined : {
            info: { title: saved?.name ?? titleFrom(saved?.firstPrompt) },
            earlier: async size => ({ entries: entries.splice(-size), more: entries.length > 0 })
        };
    }

    async rename({ cwd }: HistoryPlace, id: string, name: string): Promise<void> {
        await (await this.summary(cwd, id)).update(({ summary: saved }) => ({ summary: saved && { ...saved, name } }));
    }

    async fork(): Promise<undefined> {
        throw new Error(nls.localize('claude/agents/noFork', 'This agent\'s conversations cannot be forked.'));
    }

    async delete({ cwd }: HistoryPlace, id: string): Promise<void> {
        await writing.get(id);
        await (await this.summary(cwd, id)).remove();
        await rm(await this.linesPath(cwd, id), { force: true });
    }

    async holder(): Promise<undefined> {
        return undefined;
    }

    async agentId(cwd: string, id: string): Promise<string | undefined> {
        return (await (await this.summary(cwd, id)).read()).summary?.agentId;
    }

    /** Records that a conversation has had a prompt. */
    async touch(cwd: string, id: string, agentId: string, prompt: string): Promise<void> {
        await (await this.summary(cwd, id))
            .update(({ summary: saved }) => ({ summary: { firstPrompt: prompt.slice(0, MAX_PROMPT_LENGTH), ...saved, agentId, updatedAt: Date.now() } }));
    }

    memory(cwd: string, id: string): { read(): Promise<unknown[]>; append(item: object): void } {
        return { read: async () => (await this.read(cwd, id)).flatMap(({ memory }) => memory ?? []), append: memory => this.append(cwd, id, { memory }) };
    }

    /** Each line starts with the break, so that one cut short by a crash does not take the next with it. */
    append(cwd: string, id: string, content: { entry: Entry } | { memory: object }): void {
        const text = `\n${JSON.stringify({ version: 1, ...content })}`;
        const written = Promise.resolve(writing.get(id)).then(async () => {
            const path = await this.linesPath(cwd, id);
            await mkdir(dirname(path), { recursive: true, mode: 0o700 });
            await appendFile(path, text, { mode: 0o600 });
        }).catch(error => console.warn('A conversation was not saved.', error)).then(() => void (writing.get(id) === written && writing.delete(id)));
        writing.set(id, written);
    }

    protected async read(cwd: string, id: string): Promise<Line[]> {
        await writing.get(id);
        const lines: Line[] = [];
        const file = await open(await this.linesPath(cwd, id)).catch(error => error.code === 'ENOENT' ? undefined : Promise.reject(error));
        const splitter = new LineSplitter(text => {
            try {
                lines.push(line.parse(JSON.parse(text)));
            } catch {
                // The first line is empty, and a crash can cut one short.
            }
        });
        for await (const chunk of file?.createReadStream({ encoding: 'utf8' }) ?? []) {
            splitter.push(chunk);
        }
        splitter.push('\n');
        return lines;
    }

    protected folder(cwd: string): string {
        return join('conversations', createHash('sha256').update(`${this.agent}\0${cwd}`).digest('hex').slice(0, 32));
    }

    protected summary(cwd: string, id: string): Promise<JsonStore<z.infer<typeof FORMAT.schema>>> {
        return this.data.store(this.nameOf(cwd, id, 'json'), FORMAT);
    }

    protected linesPath(cwd: string, id: string): Promise<string> {
        return this.data.path(this.nameOf(cwd, id, 'jsonl'));
    }

    protected nameOf(cwd: string, id: string, extension: string): string {
        return join(this.folder(cwd), `${z.string().regex(/^[\w-]+$/).parse(id)}.${extension}`);
    }
}
