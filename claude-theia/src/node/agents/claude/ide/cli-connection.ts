import { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { wait } from '@theia/core/lib/common/promise-util';
import { MaybePromise } from '@theia/core/lib/common/types';
import { isAbsolute } from 'path';
import { pathToFileURL } from 'url';
import { WebSocket } from 'ws';
import * as z from 'zod';
import { ByHandClient } from '../../../../common/by-hand-protocol.js';
import { EditorContext } from '../../../../common/editor-context.js';
import { errorMessage } from '../../../../common/error-message.js';
import { Place } from '../../../../common/problem.js';
import { createMcpServer } from '../../../gateway/mcp-server.js';
import { Described } from '../../../gateway/tool-schema.js';
import { wellFormed } from '../../../process/well-formed.js';
import { UnsavedText } from '../../../review/unsaved-text.js';
import { cliDiagnostics } from './cli-diagnostics.js';
import { ProposedFile, reviewDiff } from './review-diff.js';
import { SocketTransport } from './socket-transport.js';

/** CLI 2.1.358 listens for selections only a moment after it has connected, and gives no sign of when. */
const LISTENS_AFTER_MS = 500;

const absolutePath = z.string().refine(path => isAbsolute(path), 'Give an absolute path.');
const connected = z.object({ method: z.literal('ide_connected'), params: z.object({ pid: z.number().int().positive() }) });
const reply = (...texts: string[]): CallToolResult => ({ content: texts.map(text => ({ type: 'text', text })) });

interface CliTool<Input extends z.ZodRawShape = z.ZodRawShape> extends Described<Input> {
    run(input: z.infer<z.ZodObject<Input>>, signal: AbortSignal): MaybePromise<CallToolResult>;
}

function cliTool<Input extends z.ZodRawShape>(name: string, description: string, input: Input, run: CliTool<Input>['run']): CliTool<Input> {
    return { name, description, input, run };
}

export interface OfferedWindow {
    readonly client: ByHandClient;
    readonly roots: readonly string[];
}

export interface CliHost {
    /** Throws if no window is open. */
    window(): OfferedWindow;
    readonly unsaved: UnsavedText;
    isOwnSession(pid: number): Promise<boolean>;
}

/** One CLI, spoken to in its IDE protocol. Of these tools, it shows its model only `getDiagnostics`. */
export class CliConnection {
    protected readonly server = createMcpServer('theia', { all: this.tools(), call: async (tool, input, signal) => tool.run(input, signal) });
    /** By the CLI's name for the tab. */
    protected readonly reviews = new Map<string, AbortController>();
    pid?: number;
    lastHeard = Date.now();

    constructor(protected readonly socket: WebSocket, protected readonly host: CliHost) {
        this.server.setNotificationHandler(connected, ({ params }) => this.greet(params.pid));
        this.server.onerror = error => console.warn('A Claude CLI in a terminal was not understood.', errorMessage(error));
        socket.on('message', () => this.lastHeard = Date.now());
        this.server.connect(new SocketTransport(socket));
    }

    select(context: EditorContext | undefined): void {
        const position = ({ line, column }: Place): object => ({ line: line - 1, character: column - 1 });
        this.notify('selection_changed', context ? {
            text: context.truncated ? `${context.text}\n[The selection is cut here.]` : context.text,
            filePath: context.path,
            fileUrl: pathToFileURL(context.path).href,
            selection: { start: position(context.start), end: position(context.end), isEmpty: !context.text }
        } : { text: '' });
    }

    mention({ path, start, end, text }: EditorContext): void {
        // A selection of whole lines ends at the start of the next one.
        const last = end.column === 1 ? end.line - 1 : end.line;
        this.notify('at_mentioned', { filePath: path, ...text ? { lineStart: start.line - 1, lineEnd: last - 1 } : {} });
    }

    close(): void {
        this.socket.terminate();
    }

    protected tools(): CliTool[] {
        const diffInput = { old_file_path: absolutePath, new_file_path: absolutePath, new_file_contents: z.string(), tab_name: z.string() };
        const close = (reviews: Iterable<AbortController | undefined>): CallToolResult => {
            [...reviews].forEach(review => review?.abort());
            return reply('Closed.');
        };
        return [
            cliTool('openDiff', 'Have the user review an edit.', diffInput, (input, signal) =>
                this.openDiff(input.tab_name, { oldPath: input.old_file_path, path: input.new_file_path, contents: input.new_file_contents }, signal)),
            cliTool('close_tab', 'Close a review.', { tab_name: z.string() }, input => close([this.reviews.get(input.tab_name)])),
            cliTool('closeAllDiffTabs', 'Close all reviews.', {}, () => close(this.reviews.values())),
            cliTool('getDiagnostics', 'Get the IDE\'s errors and warnings for one file, or for the workspace. Most languages check only files that are open.',
                { uri: z.string().optional().describe('A file:// URI') }, async ({ uri }) => {
                    const { client, roots } = this.host.window();
                    return reply(...cliDiagnostics(await client.call('getProblems'), roots, uri));
                })
        ];
    }

    /** Never answers `TAB_CLOSED`, which the CLI takes for consent. After an error, its own question in the terminal still stands. */
    protected async openDiff(tab: string, file: ProposedFile, hangUp: AbortSignal): Promise<CallToolResult> {
        const { client, roots } = this.host.window();
        const review = new AbortController();
        hangUp.addEventListener('abort', () => review.abort());
        this.reviews.get(tab)?.abort();
        this.reviews.set(tab, review);
        try {
            const text = await reviewDiff(client, roots, this.host.unsaved, file, review.signal);
            return text === undefined ? reply('DIFF_REJECTED', tab) : reply('FILE_SAVED', text);
        } finally {
            if (this.reviews.get(tab) === review) {
                this.reviews.delete(tab);
            }
        }
    }

    protected async greet(pid: number): Promise<void> {
        if (await this.host.isOwnSession(pid)) {
            return this.close();
        }
        this.pid = pid;
        await wait(LISTENS_AFTER_MS);
        this.select(await this.host.window().client.call('getEditorContext'));
    }

    protected notify(method: string, params: Record<string, unknown>): void {
        if (this.pid && this.socket.readyState === WebSocket.OPEN) {
            this.socket.send(JSON.stringify({ jsonrpc: '2.0', method, params }, wellFormed));
        }
    }
}
