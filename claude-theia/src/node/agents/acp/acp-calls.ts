import { nls } from '@theia/core/lib/common/nls';
import { Deferred, timeout } from '@theia/core/lib/common/promise-util';
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { realPath } from '../../approval/real-path';
import { Decision, Effect, ToolAction } from '../../approval/tool-action';
import { DriverContext } from '../driven/agent-driver';
import { FilePatch, patchEffect } from '../driven/file-patches';
import { AcpCall, CallUpdate } from './acp-call';
import { patchesOf, pin, wholeText } from './acp-edits';
import { AcpQuirks, ToolIdentity } from './acp-quirks';

/** OpenCode 1.19 may ask about a call a moment before it gives the input. */
const INPUT_WAIT_MS = 2000;

interface Tracked {
    /** Ours, since a model may use an id again. */
    readonly id: string;
    call: AcpCall;
    readonly hasInput: Deferred<void>;
    readonly over: AbortController;
    patches?: Promise<FilePatch[]>;
    /** An agent may ask about one call several times: for its folder, and then for what it does there. */
    verdict?: { readonly input: string; readonly allowed: Promise<boolean> };
    /** The file of an approved edit that the agent is yet to have us write. */
    unwritten?: string;
}

/** Puts together what an agent says about its tool calls, and takes them through `ToolCalls`. */
export class AcpCalls {
    protected readonly tracked = new Map<string, Tracked>();

    constructor(protected readonly context: DriverContext, protected readonly quirks: AcpQuirks) { }

    update(update: CallUpdate, announces: boolean): void {
        const known = this.tracked.get(update.toolCallId);
        const ended = known?.over.signal.aborted;
        if (announces || known && !ended) {
            const { id, call, over } = this.track(update, ended ? undefined : known);
            if (call.status === 'completed' || call.status === 'failed') {
                over.abort();
                this.context.calls.finish(id, { failed: call.status === 'failed', output: AcpCall.output(call) }).catch(error => console.warn('A tool call did not end well.', error));
            }
        }
    }

    /** Whether the call may go ahead. The call's own input counts, as a request often has only a digest of it. */
    async permit(request: CallUpdate): Promise<boolean> {
        const known = this.tracked.get(request.toolCallId);
        await (known && Promise.race([known.hasInput.promise, timeout(INPUT_WAIT_MS)]));
        if (known?.over.signal.aborted) {
            return false;
        }
        const own = known?.hasInput.state === 'resolved' && known.call;
        const command = AcpCall.command(request);
        const complete = own && (command === undefined || command === AcpCall.command(own));
        const tracked = this.track(complete ? { ...own, kind: own.kind ?? request.kind, content: request.content } : { ...request, status: undefined }, known);
        const input = JSON.stringify(AcpCall.input(tracked.call));
        if (tracked.verdict?.input !== input || !complete) {
            tracked.verdict = { input, allowed: this.judge(tracked) };
        }
        return tracked.verdict.allowed;
    }

    /** Writes what the user approved for this file. A write that nothing has approved is reviewed now. */
    async write(path: string, content: string): Promise<void> {
        const { calls, launch } = this.context;
        const approved = [...this.tracked.values()].find(({ unwritten, over }) => unwritten === realPath(resolve(launch.cwd, path)) && !over.signal.aborted);
        const id = approved?.id ?? randomUUID();
        if (approved) {
            approved.unwritten = undefined;
        } else {
            const effect: Effect = { kind: 'edit', path: resolve(launch.cwd, path), propose: wholeText(content) };
            calls.show(id, { name: nls.localize('claude/agents/write', 'Write'), does: 'edit', path: effect.path });
            await calls.decide(id, { tool: 'write', caller: 'agent', input: { path, content }, effect });
        }
        const decision = calls.decisionOf(id);
        if (decision?.kind === 'deny') {
            throw new Error(decision.message);
        }
        await calls.write(id);
        if (decision?.note) {
            this.context.tell(decision.note);
        }
        await (approved ?? calls.finish(id, { failed: false }));
    }

    /** Withdraws the questions that the agent no longer waits for. */
    endTurn(): void {
        this.tracked.forEach(({ over }) => over.abort());
        this.tracked.clear();
    }

    protected track(update: CallUpdate, known?: Tracked): Tracked {
        const { calls, launch } = this.context;
        const call = AcpCall.merge(known?.call, update);
        const tracked: Tracked = known ?? { id: randomUUID(), call, hasInput: new Deferred(), over: new AbortController() };
        tracked.call = call;
        this.tracked.set(call.toolCallId, tracked);
        if (call.status && call.status !== 'pending' || Object.keys(AcpCall.input(call)).some(name => name !== 'cwd')) {
            tracked.hasInput.resolve();
        }
        const { name, caller, input = call.rawInput } = this.identify(call);
        if (call.kind === 'edit' && caller === 'agent' && !tracked.verdict) {
            tracked.patches = this.foresee(call, tracked.patches);
            tracked.patches.catch(() => undefined);
        }
        const card = AcpCall.card({ ...call, rawInput: input, kind: caller === 'agent' ? call.kind : 'other' }, name, launch.cwd);
        if (calls.decisionOf(tracked.id)?.kind !== 'deny') {
            calls.show(tracked.id, { ...card, ...caller === 'ide' && { does: 'ide' }, output: tracked.verdict && card.does === 'command' ? AcpCall.output(call) : undefined });
        }
        return tracked;
    }

    /** The first account of an edit stands, as it is the closest to the agent's own reading of the file. */
    protected async foresee(call: AcpCall, earlier?: Promise<FilePatch[]>): Promise<FilePatch[]> {
        const known = await earlier;
        return known?.length ? known : Promise.all(patchesOf(call, this.context.launch.cwd).map(patch => this.quirks.writesThroughIde ? patch : pin(patch)));
    }

    protected identify(call: AcpCall): ToolIdentity {
        return this.quirks.identify?.(call) ?? { name: call.firstTitle, caller: 'agent' };
    }

    protected async judge(tracked: Tracked): Promise<boolean> {
        const { calls, launch, tell } = this.context;
        const { id, call, over } = tracked;
        const identity = this.identify(call);
        const { name, caller, input = AcpCall.input(call) } = identity;
        if (caller === 'ide') {
            return true;
        }
        const folder = caller === 'agent' ? AcpCall.field(call, 'workdir', 'cwd') : undefined;
        const decision: Decision = await this.effectOf({ ...call, rawInput: input }, identity, tracked.patches).then(async effect => {
            const action: ToolAction = { tool: name, caller, input, effect, cwd: folder && resolve(launch.cwd, folder) };
            const decided = await calls.decide(id, action, over.signal);
            tracked.unwritten = decided.kind === 'allow' && effect.kind === 'edit' ? realPath(effect.path) : undefined;
            return decided;
        }, error => calls.refuse(id, error));
        // The protocol has no place for a reason, and agents end their turn at a refusal.
        if (decision.kind === 'deny' && !decision.interrupt && !over.signal.aborted) {
            const subject = AcpCall.command(call) ?? AcpCall.paths(call, launch.cwd).join(', ');
            tell(`About your call "${name}"${subject && ` (${subject})`}: ${decision.message}`, true);
        }
        return decision.kind === 'allow';
    }

    protected async effectOf(call: AcpCall, { caller, harmless }: ToolIdentity, foreseen?: Promise<FilePatch[]>): Promise<Effect> {
        const { cwd } = this.context.launch;
        const [command, paths, kind] = [AcpCall.command(call), AcpCall.paths(call, cwd), caller === 'agent' ? call.kind : 'other'];
        if (kind === 'edit') {
            const patches = await foreseen;
            if (!patches?.length) {
                throw new Error('The IDE cannot tell what this edit would write. Replace an exact passage, write the whole file, or use the IDE\'s tools.');
            }
            const effect = await patchEffect(patches);
            return effect.kind === 'edit' ? { ...effect, fixed: !this.quirks.writesThroughIde } : effect;
        }
        if (harmless || kind === 'read' || kind === 'search') {
            return { kind: 'read', paths: harmless ? [] : paths.length > 0 ? paths : [cwd] };
        }
        if (command !== undefined) {
            return { kind: 'command', command };
        }
        return (kind === 'delete' || kind === 'move') && paths.length > 0 ? { kind: 'file', paths } : { kind: 'unknown' };
    }
}
