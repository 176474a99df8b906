import { nls } from '@theia/core/lib/common/nls';
import * as z from 'zod';
import { SessionReport } from '../../../common/session-report.js';
import { AgentDriver, AgentInput, DriverContext, ModelState, SignedOutError } from '../driven/agent-driver.js';
import { RpcPeer } from '../driven/rpc-peer.js';
import { on } from '../message-handler.js';
import { CodexApprovals } from './codex-approvals.js';
import { hookArguments } from './codex-hook.js';
import { CodexItems } from './codex-items.js';
import { questionHandlers } from './codex-questions.js';
import { CodexSettings, readSettings } from './codex-settings.js';
import { CodexTurns } from './codex-turns.js';
import { CodexUsage } from './codex-usage.js';
import { litterSweeper } from './sandbox-litter.js';

const accountState = z.object({
    account: z.object({ type: z.string(), email: z.string().nullish(), planType: z.string().nullish() }).nullish(),
    requiresOpenaiAuth: z.boolean()
});
const listedModel = z.object({
    model: z.string(),
    displayName: z.string(),
    description: z.string().optional(),
    supportedReasoningEfforts: z.array(z.object({ reasoningEffort: z.string() })),
    inputModalities: z.array(z.string()).optional()
});
const runningCommands = z.object({ data: z.array(z.object({ itemId: z.string(), processId: z.string() })) });
const openedThread = z.object({ thread: z.object({ id: z.string() }), model: z.string() });

/** Speaks to `codex app-server`. */
export class CodexDriver implements AgentDriver {
    protected readonly peer: RpcPeer;
    protected readonly items: CodexItems;
    protected readonly turns: CodexTurns;
    protected readonly sweep: () => void;
    protected readonly usage: CodexUsage;
    protected settings?: CodexSettings;
    protected account?: SessionReport['account'];
    protected models: z.infer<typeof listedModel>[] = [];
    protected threadId?: string;
    protected model?: string;
    protected effort?: string;
    protected planning = false;

    constructor(protected readonly context: DriverContext) {
        const { chat, launch } = context;
        const items = this.items = new CodexItems(context);
        this.sweep = litterSweeper(launch);
        const turns = this.turns = new CodexTurns(chat, (method, params) => this.request(method, params), this.sweep);
        const approvals = new CodexApprovals(context, items, { hasRules: () => this.settings?.hasRules ?? true, explain: reason => this.explain(reason) });
        this.usage = new CodexUsage(chat);
        this.peer = new RpcPeer(context, ['app-server', ...hookArguments(launch, (call, withdrawn) => approvals.judge(call, withdrawn))], {}, {
            ...items.handlers, ...turns.handlers, ...approvals.handlers, ...this.usage.handlers, ...questionHandlers(context, items, () => turns.signal),
            warning: on({ message: z.string() }, ({ message }) => chat.notify('warning', message))
        });
    }

    get takesImages(): boolean {
        return this.listed?.inputModalities?.includes('image') ?? true;
    }

    async connect(): Promise<{ version?: string }> {
        const hello = await this.peer.request('initialize', { clientInfo: { name: 'claude-theia', version: '1' }, capabilities: { experimentalApi: true } });
        this.peer.notify('initialized');
        return { version: /\/(\S+)/.exec(z.object({ userAgent: z.string() }).parse(hello).userAgent)?.[1] };
    }

    async open(resume?: string): Promise<string> {
        const { peer, context: { launch, host } } = this;
        const { account, requiresOpenaiAuth } = accountState.parse(await peer.request('account/read'));
        if (!account && requiresOpenaiAuth) {
            throw new SignedOutError(nls.localize('claude/codex/signedOut', 'Codex is not signed in.'));
        }
        this.account = account ? { email: account.email ?? undefined, plan: account.planType ?? undefined, source: account.type } : undefined;
        const settings = this.settings = await readSettings(peer, launch);
        const [opened, list] = await Promise.all([
            resume ? peer.request('thread/resume', { ...settings.thread, threadId: resume, excludeTurns: true }) : peer.request('thread/start', settings.thread),
            peer.request('model/list')
        ]);
        const { thread, model } = openedThread.parse(opened);
        this.models = z.object({ data: z.array(listedModel) }).parse(list).data;
        this.model = model;
        host.update({ commands: [{ name: 'compact', description: nls.localize('claude/codex/compact', 'Summarize the conversation to free up context') }] });
        return this.threadId = thread.id;
    }

    async prompt({ text, images }: AgentInput, signal: AbortSignal): Promise<void> {
        const input = [{ type: 'text', text }, ...images.map(({ mimeType, base64 }) => ({ type: 'image', url: `data:${mimeType};base64,${base64}` }))];
        // A turn's own `effort` stays for later turns. Only a collaboration mode can take it back.
        const collaborationMode = { mode: this.planning ? 'plan' : 'default', settings: { model: this.model, reasoning_effort: this.effort ?? this.configuredEffort } };
        const [method, params] = text.trim() === '/compact' ? ['thread/compact/start', {}] : ['turn/start', { input, collaborationMode, summary: this.settings?.summary }];
        await this.turns.run(method, params, signal).finally(() => signal.aborted ? this.items.endKilled() : this.items.keepCommands(id => this.stopCommand(id)));
    }

    steer(text: string): Promise<boolean> {
        return this.turns.steer(text);
    }

    async setModel(model = this.model): Promise<ModelState> {
        this.model = model;
        return { model, models: this.models.map(({ model: value, displayName: label, description }) => ({ value, label, description })), efforts: this.efforts };
    }

    async setEffort(level?: string): Promise<void> {
        this.effort = level;
    }

    async setPlanning(planning: boolean): Promise<void> {
        this.planning = planning;
    }

    async report(): Promise<SessionReport> {
        return { ...this.usage.report, account: this.account };
    }

    dispose(): void {
        this.turns.dispose();
        this.peer.dispose();
    }

    protected get listed(): z.infer<typeof listedModel> | undefined {
        return this.models.find(({ model }) => model === this.model);
    }

    protected get efforts(): string[] {
        return this.listed?.supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort) ?? [];
    }

    /** The level in the user's configuration, unless the model is known to lack it. */
    protected get configuredEffort(): string | undefined {
        return this.listed ? this.efforts.find(level => level === this.settings?.effort) : this.settings?.effort;
    }

    protected request(method: string, params?: object): Promise<unknown> {
        return this.peer.request(method, { threadId: this.threadId, ...params });
    }

    protected async stopCommand(id: string): Promise<void> {
        const { data } = runningCommands.parse(await this.request('thread/backgroundTerminals/list'));
        const command = data.find(({ itemId }) => itemId === id);
        await (command && this.request('thread/backgroundTerminals/terminate', { processId: command.processId }));
        this.items.endKilled([id]);
        if (this.items.running.size === 0) {
            this.sweep();
        }
    }

    protected async explain(reason: string): Promise<void> {
        const text = `From the IDE, about your last call: ${reason}`;
        if (!this.turns.signal.aborted && !await this.steer(text)) {
            this.context.tell(text, true);
        }
    }
}
