import { Deferred, timeout } from '@theia/core/lib/common/promise-util';
import { randomUUID } from 'node:crypto';
import { ToolEntry } from '../../../common/entry.js';
import { errorMessage } from '../../../common/error-message.js';
import { realPath } from '../../approval/real-path.js';
import { refusal } from '../../approval/refusal.js';
import { Decider, Decision, ToolAction } from '../../approval/tool-action.js';
import { withAnySignal } from '../../process/bounded-wait.js';
import { diffText } from '../../review/hunks.js';
import { toLf } from '../../review/line-endings.js';
import { AgentHost } from '../../session/agent-backend.js';
import { ChatWriter } from './chat-writer.js';
import { CommandOutput } from './command-output.js';

/** An edit is on disk within milliseconds, unless the agent holds it back until all the calls of its reply are approved. */
const WRITE_WAIT_MS = 2000;

export type ToolCard = Omit<ToolEntry, 'id' | 'kind' | 'state' | 'parent' | 'clipped' | 'startedAt' | 'endedAt'>;

interface Call {
    /** An agent's own ids need not be unique beyond a turn. */
    readonly entry: string;
    name?: string;
    decision?: Decision;
    output?: CommandOutput;
    /** The files that it may write, and has not yet. */
    writing?: readonly string[];
    /** Ends the watch on the files that it deletes or moves, and resolves once the journal has them. */
    tracked?: () => Promise<void>;
    /** Set for a command that goes on after its turn. */
    stop?: () => Promise<void>;
    done?: Promise<void>;
    readonly finished: Deferred<void>;
}

interface CallResult {
    readonly failed: boolean;
    readonly output?: string;
    /** For a command whose output does not say how it ended. Null if it was killed. */
    readonly exitCode?: number | null;
}

interface CallOwner {
    signal(): AbortSignal | undefined;
    finished(): Promise<void>;
}

/** The way of each tool call: its card, its decision, and the journal's record of what it wrote. Calls are known by the agent's ids. */
export class ToolCalls {
    protected readonly calls = new Map<string, Call>();
    /** Edits are decided one at a time, so that each is reviewed on the text that it will meet. */
    protected edits: Promise<unknown> = Promise.resolve();

    constructor(protected readonly host: AgentHost, protected readonly chat: ChatWriter, protected readonly owner: CallOwner) { }

    /** Adds the call's card, or updates it. */
    show(id: string, card: ToolCard): void {
        const known = this.calls.has(id);
        const call = this.callOf(id);
        const { entry } = call;
        call.name ??= card.name;
        call.output ??= card.does === 'command' ? new CommandOutput(output => this.host.emit({ type: 'patch', id: entry, patch: { output } })) : undefined;
        if (known) {
            this.host.emit({ type: 'patch', id: entry, patch: Object.fromEntries(Object.entries(card).filter(([, value]) => value !== undefined)) });
        } else {
            this.chat.endText();
            this.host.emit({ type: 'entry', entry: { ...card, kind: 'tool', id: entry, state: 'running', startedAt: Date.now() } });
        }
    }

    /** Takes all that a running command has printed so far. */
    progress(id: string, output: string): void {
        const call = this.calls.get(id);
        if (call && !call.done && call.decision?.kind !== 'deny') {
            call.output?.update(output);
        }
    }

    /** Undefined until the call has been decided. */
    decisionOf(id: string): Decision | undefined {
        return this.calls.get(id)?.decision;
    }

    /** Asks the pipeline about a call that has been shown. It never rejects, and if the user cancels it ends the turn. A read asks only if a policy does. */
    async decide(id: string, given: Omit<ToolAction, 'entry'>, withdrawn?: AbortSignal): Promise<Decision> {
        const call = this.callOf(id);
        const action = { ...given, entry: call.entry };
        const signals = [withdrawn, this.owner.signal()];
        const decide = async (): Promise<Decision> => {
            const decision = call.decision = await withAnySignal(signals, signal => this.judge(action, signal));
            call.writing = decision.kind === 'allow' && decision.written && !call.done ? ToolAction.paths(action).map(realPath) : undefined;
            if (decision.kind === 'allow' && decision.track && !call.done) {
                const operation = new Deferred();
                const reported = decision.track(() => operation.promise);
                call.tracked = () => (operation.resolve(), reported);
            }
            return decision;
        };
        const deciding = (ToolAction.changesFiles(action) ? this.edits.then(decide) : decide()).catch((error): Decision => ({ kind: 'deny', message: errorMessage(error) }));
        this.edits = ToolAction.changesFiles(action) ? deciding : this.edits;
        const decision = await deciding;
        if (decision.kind === 'deny') {
            this.refuse(id, decision.message);
            await (decision.interrupt && this.host.interrupt());
        } else if (decision.change) {
            this.host.emit({ type: 'patch', id: call.entry, patch: { diff: diffText(decision.change.before, toLf(decision.change.after)) } });
        }
        return decision;
    }

    /** Denies a call that cannot be put to the pipeline, such as an edit that cannot be foreseen. */
    refuse(id: string, cause: unknown): Decision {
        const call = this.callOf(id);
        const message = errorMessage(cause);
        if (!call.decision) {
            this.host.record({ tool: call.name ?? '', caller: 'agent', effect: { kind: 'unknown' }, input: undefined }, { decision: 'deny', by: 'error' });
        }
        this.host.emit({ type: 'patch', id: call.entry, patch: { state: 'failed', output: message, endedAt: Date.now() } });
        return call.decision = call.decision?.kind === 'deny' ? call.decision : { kind: 'deny', message };
    }

    /** Has the IDE write an approved edit, for an agent that leaves that to us. */
    async write(id: string): Promise<void> {
        const call = this.callOf(id);
        if (call.decision?.kind !== 'allow' || !call.decision.write || !call.writing) {
            throw new Error('This edit has not been approved.');
        }
        await call.decision.write().finally(() => call.writing = undefined);
    }

    /** Resolves once the journal has the call's edits, and an agent that can be steered has heard any news. */
    async finish(id: string, result: CallResult): Promise<void> {
        const call = this.calls.get(id);
        if (call && !call.done) {
            await this.settle(call, result);
            await this.owner.finished();
        }
    }

    /** An agent that was stopped may have written an edit without saying so. */
    async endTurn(): Promise<void> {
        const ending = [...this.calls].filter(([, { stop }]) => !stop);
        await Promise.all(ending.map(([, call]) => this.settle(call, { failed: true })));
        ending.forEach(([id]) => this.calls.delete(id));
    }

    /** Lets a running command outlast its turn, as one of the session's tasks. */
    keep(id: string, description: string, stop: () => Promise<void>): void {
        const call = this.calls.get(id);
        if (call && !call.done && !call.stop) {
            call.stop = stop;
            this.host.update({ tasks: [...this.host.info.tasks ?? [], { id: call.entry, kind: 'command', description }] });
        }
    }

    async stopTask(task: string): Promise<void> {
        await this.calls.values().find(({ entry }) => entry === task)?.stop?.();
    }

    protected async judge(action: ToolAction, signal: AbortSignal): Promise<Decision> {
        if (signal.aborted) {
            return this.recorded(action, 'withdrawal', refusal({ kind: 'withdrawn' }));
        }
        if (ToolAction.changesFiles(action)) {
            const paths = ToolAction.paths(action).map(realPath);
            const earlier = [...this.calls.values()].filter(({ writing }) => writing?.some(path => paths.includes(path)));
            await (earlier.length > 0 && Promise.race([Promise.all(earlier.map(({ finished }) => finished.promise)), timeout(WRITE_WAIT_MS)]));
            if (earlier.some(({ writing }) => writing)) {
                return this.recorded(action, 'error', { kind: 'deny', message: 'An earlier edit of this file is not written yet. Propose this one again once it is.' });
            }
        }
        return action.effect.kind === 'read' && !('reason' in await this.host.screen(action))
            ? this.recorded(action, 'read', { kind: 'allow', byUser: false }) : this.host.decide(action, signal);
    }

    protected async recorded(action: ToolAction, by: Decider, decision: Decision): Promise<Decision> {
        await this.host.record(action, { decision: decision.kind, by });
        return decision;
    }

    protected settle(call: Call, { failed, output: given, exitCode = 0 }: CallResult): Promise<void> {
        return call.done ??= (async () => {
            const { decision, writing } = call;
            const output = call.output ? call.output.end(given, exitCode) : given;
            if (decision?.kind !== 'deny') {
                this.host.emit({ type: 'patch', id: call.entry, patch: { state: failed || exitCode !== 0 ? 'failed' : 'done', output, endedAt: Date.now() } });
            }
            if (call.stop) {
                call.stop = undefined;
                this.host.update({ tasks: this.host.info.tasks?.filter(({ id }) => id !== call.entry) });
            }
            if (decision?.kind === 'allow') {
                await (writing ? decision.written : call.tracked)?.().catch(error => this.chat.notify('warning', errorMessage(error)));
                (writing ?? [undefined]).forEach(path => this.host.emit({ type: 'wrote', path }));
            }
            call.writing = undefined;
            call.finished.resolve();
        })();
    }

    protected callOf(id: string): Call {
        return this.calls.get(id) ?? this.calls.set(id, { entry: randomUUID(), finished: new Deferred() }).get(id)!;
    }
}
