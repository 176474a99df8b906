import { nls } from '@theia/core/lib/common/nls';
import * as z from 'zod';
import { SessionReport } from '../../../common/session-report.js';
import { AgentDriver, AgentInput, DriverContext, ModelState } from '../driven/agent-driver.js';
import { RpcPeer } from '../driven/rpc-peer.js';
import { on } from '../message-handler.js';
import { callUpdate } from './acp-call.js';
import { AcpCalls } from './acp-calls.js';
import { agentError, explain } from './acp-errors.js';
import { fileRequests } from './acp-files.js';
import { AcpOptions } from './acp-options.js';
import { AcpQuirks, SessionRequest } from './acp-quirks.js';
import { AcpUpdates } from './acp-updates.js';

const PROTOCOL_VERSION = 1;

const greeting = z.object({
    protocolVersion: z.number(),
    agentInfo: z.object({ version: z.string().optional() }).nullish(),
    _meta: z.object({ agentVersion: z.string().optional() }).nullish(),
    agentCapabilities: z.object({
        _meta: z.looseObject({}).nullish(),
        promptCapabilities: z.object({ image: z.boolean().optional() }).optional(),
        mcpCapabilities: z.object({ http: z.boolean().optional() }).optional(),
        sessionCapabilities: z.object({ resume: z.object({}).nullish() }).optional()
    }).default({})
});
const permission = { toolCall: callUpdate, options: z.array(z.object({ optionId: z.string(), kind: z.string() })) };

/** Speaks the Agent Client Protocol. */
export class AcpDriver implements AgentDriver {
    readonly steer?: (text: string) => Promise<boolean>;
    protected readonly request: SessionRequest = (method, params) => this.peer.request(method, { sessionId: this.sessionId, ...params }).catch(explain);
    protected readonly options = new AcpOptions(this.request);
    protected readonly calls: AcpCalls;
    protected readonly updates: AcpUpdates;
    protected readonly peer: RpcPeer;
    protected abilities: z.infer<typeof greeting>['agentCapabilities'] = {};
    protected sessionId?: string;
    /** `joined` has the prompts that were added to it. */
    protected turn?: { readonly signal: AbortSignal; readonly joined: Promise<unknown>[] };

    constructor(protected readonly context: DriverContext, protected readonly quirks: AcpQuirks) {
        this.calls = new AcpCalls(context, quirks);
        this.updates = new AcpUpdates(context, quirks, this.calls, this.options);
        this.steer = quirks.joinsPrompts || quirks.interject ? text => this.addToTurn(text) : undefined;
        const hook = quirks.hook?.((call, limitMs) => this.calls.intercept(call, limitMs));
        this.peer = new RpcPeer(context, [...quirks.args, ...hook?.args ?? []], quirks.env ?? {}, {
            ...hook?.requests,
            'session/update': on({ sessionId: z.string(), update: z.looseObject({ sessionUpdate: z.string() }) }, ({ sessionId, update }) =>
                (sessionId === (this.sessionId ?? sessionId) || update.sessionUpdate.startsWith('tool_call')) && this.updates.receive(update)),
            'session/request_permission': on(permission, async ({ toolCall, options }) => {
                const signal = this.turn?.signal;
                const kind = await this.calls.permit(toolCall) ? 'allow_once' : 'reject_once';
                const optionId = signal?.aborted ? undefined : options.find(option => option.kind === kind)?.optionId;
                return { outcome: optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId } };
            }),
            ...quirks.writesThroughIde && fileRequests(this.calls)
        });
    }

    get takesImages(): boolean {
        return this.quirks.takesImages ?? !!this.abilities.promptCapabilities?.image;
    }

    async connect(): Promise<{ version?: string }> {
        const clientCapabilities = { fs: { readTextFile: !!this.quirks.writesThroughIde, writeTextFile: !!this.quirks.writesThroughIde }, terminal: false };
        const { protocolVersion, agentCapabilities, agentInfo,
            _meta } = greeting.parse(await this.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities }));
        if (protocolVersion !== PROTOCOL_VERSION) {
            throw new Error(nls.localize('claude/agents/acpVersion', 'The agent speaks version {0} of the protocol, and the IDE version {1}.', protocolVersion, PROTOCOL_VERSION));
        }
        this.abilities = agentCapabilities;
        return { version: agentInfo?.version ?? _meta?.agentVersion };
    }

    async open(resume?: string): Promise<string> {
        const { cwd, tools } = this.context.launch;
        const mcpServers = Object.entries(this.abilities.mcpCapabilities?.http && !this.quirks.knowsTools ? tools : {})
            .map(([server, { url, headers }]) => ({ type: 'http', name: server, url, headers: Object.entries(headers).map(([name, value]) => ({ name, value })) }));
        this.sessionId = resume;
        this.updates.replaying = true;
        const method = !resume ? 'session/new' : this.abilities.sessionCapabilities?.resume ? 'session/resume' : 'session/load';
        const opened = await this.request(method, { cwd, mcpServers, _meta: this.quirks.sessionMeta });
        this.options.read(opened);
        this.sessionId = resume ?? z.object({ sessionId: z.string() }).parse(opened).sessionId;
        await this.quirks.verify?.({
            extensions: this.abilities._meta ?? {},
            command: text => this.updates.capture(() => this.request('session/prompt', { prompt: [{ type: 'text', text }] }))
        });
        return this.sessionId;
    }

    async prompt({ text, images }: AgentInput, signal: AbortSignal): Promise<void> {
        const block = this.textBlock(text);
        const attached = this.quirks.attaches?.(block.text) ?? [];
        if (attached.length > 0) {
            await this.calls.permitAttached(attached);
            signal.throwIfAborted();
        }
        const cancel = (): void => this.peer.notify('session/cancel', { sessionId: this.sessionId });
        const { joined } = this.turn = { signal, joined: [] };
        signal.addEventListener('abort', cancel);
        this.updates.replaying = false;
        try {
            const prompt = [block, ...images.map(({ mimeType, base64 }) => ({ type: 'image', mimeType, data: base64 }))];
            const { stopReason } = z.object({ stopReason: z.string() }).parse(await this.request('session/prompt', { prompt }));
            while (joined.length > 0) {
                await joined.shift();
            }
            this.showEnd(stopReason);
        } finally {
            signal.removeEventListener('abort', cancel);
            this.turn = undefined;
            this.calls.endTurn();
            this.quirks.readContext?.(this.request).then(use => this.updates.showContext(use), () => undefined);
        }
    }

    setModel(model?: string): Promise<ModelState> {
        return this.options.setModel(model);
    }

    setEffort(level?: string): Promise<void> {
        return this.options.setEffort(level);
    }

    async setPlanning(planning: boolean): Promise<void> {
        const { modes } = this.quirks;
        await (modes && this.options.set('mode', planning ? modes.planning : modes.working));
    }

    async report(): Promise<SessionReport> {
        return { context: this.updates.contextUse };
    }

    dispose(): void {
        this.peer.dispose();
    }

    /** A slash command that is not on offer must not run when it is typed. */
    protected textBlock(text: string): { type: 'text'; text: string } {
        const name = /^\s*\/(\S*)/.exec(text)?.[1];
        const offered = name === undefined || this.context.host.info.commands?.some(command => command.name === name);
        return { type: 'text', text: offered ? text : `The user wrote:\n${text}` };
    }

    protected showEnd(stopReason: string): void {
        const error = this.updates.takeError();
        if (error) {
            throw agentError(error);
        }
        if (stopReason !== 'end_turn' && stopReason !== 'cancelled') {
            this.context.chat.notify('warning', nls.localize('claude/agents/stoppedEarly', 'The agent stopped early: {0}.', stopReason.replaceAll('_', ' ')));
        }
    }

    protected async addToTurn(text: string): Promise<boolean> {
        const { quirks } = this;
        // A text with a mention waits for a prompt of its own, where the guard sees it.
        const turn = quirks.attaches?.(text).length ? undefined : this.turn;
        if (turn && quirks.interject) {
            await quirks.interject(this.request, text);
        } else if (turn) {
            const answer = this.request('session/prompt', { prompt: [this.textBlock(text)] });
            // The turn reports the failure, unless it has failed first.
            answer.catch(() => undefined);
            turn.joined.push(answer);
        }
        return !!turn;
    }
}
