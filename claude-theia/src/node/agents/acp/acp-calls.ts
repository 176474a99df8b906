import { nls } from '@theia/core/lib/common/nls';
import { timeout } from '@theia/core/lib/common/promise-util';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { realPath } from '../../approval/real-path.js';
import { readObjection } from '../../tools/read-objection.js';
import { DriverContext } from '../driven/agent-driver.js';
import { mentionAction } from '../mentioned-files.js';
import { AcpCall, CallUpdate } from './acp-call.js';
import { AcpQuirks, HookedCall } from './acp-quirks.js';
import { TrackedCall } from './tracked-call.js';

/** A question about a call can overtake the message that describes it. */
const DESCRIPTION_WAIT_MS = 2000;

/** Matches an agent's updates, questions, hooks and writes with its tool calls. */
export class AcpCalls {
    protected readonly tracked = new Map<string, TrackedCall>();
    protected readonly announced = new Set<string>();
    protected readonly events = new EventEmitter().setMaxListeners(0);
    protected warned = false;

    constructor(protected readonly context: DriverContext, protected readonly quirks: AcpQuirks) { }

    update(update: CallUpdate, announces: boolean): void {
        const known = this.tracked.get(update.toolCallId);
        const tracked = known && !known.ended ? known.update(update) : announces ? this.add(update) : undefined;
        const { kind, status } = tracked?.meant ?? {};
        if (status === 'completed' && (kind === 'edit' || kind === 'execute') && !tracked?.decision && !this.warned) {
            this.warned = true;
            this.context.chat.notify('warning', nls.localize('claude/agents/unasked', 'The agent changed a file or ran a command without asking. Its own settings allow that.'));
        }
        if (announces) {
            this.announced.add(update.toolCallId);
        }
        this.events.emit('update');
    }

    /** Answers a request for permission. The call's own input counts, as a request often has only a digest of it. */
    async permit(request: CallUpdate): Promise<boolean> {
        // Only a call that was announced is known to be the same one when its id comes again.
        const known = this.announced.has(request.toolCallId) ? this.tracked.get(request.toolCallId) : undefined;
        await (known && !known.decision && Promise.race([known.hasInput.promise, timeout(DESCRIPTION_WAIT_MS)]));
        if (known?.ended) {
            return false;
        }
        const command = AcpCall.command(request);
        const described = known && (known.decision || known.hasInput.state === 'resolved') && (command === undefined || command === AcpCall.command(known.call));
        const tracked = described ? known.update({ toolCallId: request.toolCallId, kind: known.call.kind ?? request.kind, content: request.content })
            : known && !known.decision ? known.update({ ...request, status: undefined }) : this.add({ ...request, status: undefined });
        const decision = await tracked.decide();
        if (decision.kind === 'deny' && tracked.call.status === 'completed') {
            const cause = nls.localize('claude/agents/overruled', 'The agent went ahead while it was still asking you, so it was ended. Check what its last call did.');
            this.context.host.ended({ kind: 'error', cause });
        }
        // The protocol has no place for a reason, and agents end their turn at a refusal.
        if (decision.kind === 'deny' && !decision.interrupt && !tracked.ended) {
            const subject = AcpCall.command(tracked.meant) ?? AcpCall.paths(tracked.meant, this.context.launch.cwd).join(', ');
            this.context.tell(`About your call "${tracked.identity.name}"${subject && ` (${subject})`}: ${decision.message}`, true);
        }
        return decision.kind === 'allow';
    }

    async intercept({ toolName, toolCallId, rawInput }: HookedCall, limitMs?: number): Promise<string | undefined> {
        const input = AcpCall.input({ toolCallId: '', rawInput });
        const find = (): TrackedCall | undefined => this.tracked.values().find(({ ended, decision, call }) =>
            !ended && !decision && (toolCallId ? call.toolCallId === toolCallId : isDeepStrictEqual(AcpCall.input(call), input)));
        const signal = AbortSignal.timeout(DESCRIPTION_WAIT_MS);
        while (!find() && !signal.aborted && !(toolCallId && rawInput)) {
            await once(this.events, 'update', { signal }).catch(() => undefined);
        }
        if (!find() && rawInput === undefined) {
            return 'The IDE was not told the input of this call. If it is large, send it in parts.';
        }
        const tracked = find() ?? this.add({ toolCallId: toolCallId ?? randomUUID(), rawInput });
        const decision = await tracked.update({ toolCallId: tracked.call.toolCallId, toolName }).decideWithin(limitMs);
        return decision?.kind === 'deny' ? decision.message : undefined;
    }

    /** Writes what the user approved for this file. A write that nothing has approved is reviewed now. */
    async write(path: string, content: string): Promise<void> {
        const target = realPath(resolve(this.context.launch.cwd, path));
        const approved = this.tracked.values().find(({ unwritten, ended }) => unwritten === target && !ended);
        if (approved) {
            return approved.write();
        }
        const toolCallId = randomUUID();
        const tracked = this.add({ toolCallId, title: 'write', kind: 'edit', rawInput: { path, content } });
        await tracked.write();
        tracked.update({ toolCallId, status: 'completed' });
    }

    /** The files that an agent attaches to a prompt get a card only if a policy objects. Rejects unless they may be read. */
    async permitAttached(paths: string[]): Promise<void> {
        const { calls, host } = this.context;
        if (await readObjection(host, paths, 'agent') !== undefined) {
            const id = randomUUID();
            calls.show(id, { name: '@', does: 'read', summary: paths.join(', ') });
            if ((await calls.decide(id, mentionAction(paths, 'agent'))).kind === 'deny') {
                throw new Error(nls.localize('claude/agents/mentionRefused', 'The prompt was not sent. Take the mention out of it, or out of the editor\'s selection.'));
            }
            await calls.finish(id, { failed: false });
        }
    }

    endTurn(): void {
        this.tracked.forEach(tracked => tracked.end());
        this.tracked.clear();
        this.announced.clear();
    }

    protected add(update: CallUpdate): TrackedCall {
        const tracked = new TrackedCall(AcpCall.merge(undefined, update), this.context, this.quirks);
        this.tracked.set(update.toolCallId, tracked);
        return tracked.update(update);
    }
}
