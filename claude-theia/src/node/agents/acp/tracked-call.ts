import { Deferred } from '@theia/core/lib/common/promise-util';
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { realPath } from '../../approval/real-path.js';
import { refusal } from '../../approval/refusal.js';
import { Decision, ToolAction } from '../../approval/tool-action.js';
import { describeInput } from '../describe-input.js';
import { DriverContext } from '../driven/agent-driver.js';
import { FilePatch } from '../driven/file-patches.js';
import { AcpCall, CallUpdate } from './acp-call.js';
import { patchesOf, pin } from './acp-edits.js';
import { effectOf } from './acp-effect.js';
import { AcpQuirks, ToolIdentity } from './acp-quirks.js';

/** One tool call on its way through `ToolCalls`. */
export class TrackedCall {
    readonly hasInput = new Deferred<void>();
    /** An agent may ask about one call several times: for its folder, and then for what it does there. */
    decision?: Promise<Decision>;
    /** The file of an edit that the agent is yet to have us write. */
    unwritten?: string;
    /** Ours, since a model may use an id again. */
    protected readonly id = randomUUID();
    protected readonly over = new AbortController();
    protected patches?: Promise<FilePatch[]>;

    constructor(public call: AcpCall, protected readonly context: DriverContext, protected readonly quirks: AcpQuirks) { }

    get ended(): boolean {
        return this.over.signal.aborted;
    }

    get identity(): ToolIdentity {
        return this.quirks.identify?.(this.call) ?? { name: this.call.firstTitle, caller: 'agent' };
    }

    /** The call as the tool gets it. Another server's tool is never taken for a read or an edit. */
    get meant(): AcpCall {
        const { caller, kind = this.call.kind, input = this.call.rawInput } = this.identity;
        return { ...this.call, rawInput: input, kind: caller === 'agent' ? kind : 'other' };
    }

    update(update: CallUpdate & Partial<AcpCall>): this {
        const { calls, launch } = this.context;
        this.call = AcpCall.merge(this.call, update);
        const { meant: call, identity: { name, caller } } = this;
        if (call.status && call.status !== 'pending' || Object.keys(AcpCall.input(call)).some(field => field !== 'cwd')) {
            this.hasInput.resolve();
        }
        if (call.kind === 'edit' && !this.decision) {
            this.patches = this.foresee(call, this.patches);
            this.patches.catch(() => undefined);
        }
        if (calls.decisionOf(this.id)?.kind !== 'deny') {
            calls.show(this.id, { ...AcpCall.card(call, name, launch.cwd), ...caller === 'ide' && { does: 'ide', ...describeInput(AcpCall.input(call)) } });
        }
        if (call.status === 'completed' || call.status === 'failed') {
            this.end();
            calls.finish(this.id, { failed: call.status === 'failed', output: AcpCall.output(call), exitCode: AcpCall.exitCode(call) })
                .catch(error => console.warn('A tool call did not end well.', error));
        } else if (calls.decisionOf(this.id) && update.content) {
            calls.progress(this.id, AcpCall.output(call) ?? '');
        }
        return this;
    }

    /** Withdraws its question, if one is open. */
    end(): void {
        this.over.abort();
    }

    decide(): Promise<Decision> {
        return this.decision ??= this.judge().catch(error => this.context.calls.refuse(this.id, error));
    }

    /** For a hook that lets the call run once it times out. An edit that we are to write is left undecided, since its write can wait for the user. */
    async decideWithin(limitMs?: number): Promise<Decision | undefined> {
        const late = new Deferred<Decision | undefined>();
        const timer = limitMs && setTimeout(() => {
            late.resolve(this.unwritten ? undefined : this.context.calls.refuse(this.id, refusal({ kind: 'expired' }).message));
            return this.unwritten ?? this.end();
        }, limitMs);
        const decision = await Promise.race([this.decide(), late.promise]).finally(() => clearTimeout(timer));
        this.unwritten = decision?.kind === 'deny' ? undefined : this.unwritten;
        return decision;
    }

    async write(): Promise<void> {
        this.unwritten = undefined;
        const decision = await this.decide();
        if (decision.kind === 'deny') {
            throw new Error(decision.message);
        }
        await this.context.calls.write(this.id);
        if (decision.note) {
            this.context.tell(decision.note);
        }
    }

    protected async judge(): Promise<Decision> {
        const { calls, launch: { cwd } } = this.context;
        const { meant: call, identity: { name, caller, harmless } } = this;
        if (caller === 'ide') {
            return { kind: 'allow', byUser: false };
        }
        const effect = effectOf(call, { cwd, harmless, patches: call.kind === 'edit' ? await this.patches : undefined, editable: this.quirks.writesThroughIde });
        const folder = call.kind === 'execute' ? AcpCall.field(call, 'workdir', 'cwd') : undefined;
        const action: ToolAction = { tool: name, caller, input: AcpCall.input(call), effect, cwd: folder && resolve(cwd, folder) };
        this.unwritten = this.quirks.writesThroughIde && effect.kind === 'edit' ? realPath(effect.path) : undefined;
        return calls.decide(this.id, action, this.over.signal);
    }

    /** The first account of an edit stands, as it is the closest to the agent's own reading of the file. */
    protected async foresee(call: AcpCall, earlier?: Promise<FilePatch[]>): Promise<FilePatch[]> {
        const known = await earlier;
        return known?.length ? known : patchesOf(call, this.context.launch.cwd).map(patch => this.quirks.writesThroughIde ? patch : pin(patch));
    }
}
