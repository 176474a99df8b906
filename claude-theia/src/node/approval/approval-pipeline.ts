import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { nls } from '@theia/core/lib/common/nls';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { randomUUID } from 'node:crypto';
import { errorMessage } from '../../common/error-message';
import { Outcome } from '../../common/interaction';
import { Locks } from '../../common/locks';
import { SessionEvent } from '../../common/session-model';
import { AuditLog } from '../operator/audit-log';
import { ChangeSet } from '../review/change-set';
import { presentChange } from '../review/present-change';
import { Proposal } from '../review/proposal';
import { UnsavedText } from '../review/unsaved-text';
import { writeEdits } from '../review/write-edits';
import { WrittenEdit } from '../review/written-edit';
import { isAlwaysAllowed, ruleFor } from './allow-rule';
import { ApprovalPolicy, PolicyContext } from './approval-policy';
import { CallRecord, deciderOf, groundsOf, Ruling } from './call-record';
import { describeAction, describeChangeSet, describeProposal } from './describe-action';
import { PendingInteractions } from './pending-interactions';
import { refusal } from './refusal';
import { Decision, Screening, ToolAction } from './tool-action';

export interface ApprovalContext extends PolicyContext {
    readonly interactions: PendingInteractions;
    readonly unsaved: UnsavedText;
    emit(event: SessionEvent): void;
    edited(edit: WrittenEdit): Promise<void>;
    /** Switches the session to Accept on Edit. */
    acceptEdits(): Promise<void>;
}

/** A review that was accepted, but on a text that the file no longer has. */
interface Outdated {
    readonly proposal: Proposal;
    readonly edited?: string;
}

interface Attempt extends Omit<Ruling, 'decision'> {
    readonly decision: Decision;
}

/** Decides every tool call: first the policies, then the mode, then the user. It never rejects; a failure denies. */
@injectable()
export class ApprovalPipeline {
    @inject(AuditLog) protected readonly audit!: AuditLog;
    @inject(ContributionProvider) @named(ApprovalPolicy)
    protected readonly policies!: ContributionProvider<ApprovalPolicy>;

    async screen(action: ToolAction, context: PolicyContext): Promise<Screening> {
        try {
            const objections = (await Promise.all(this.policies.getContributions().map(async policy => {
                const verdict = await policy.judge(action, context);
                return verdict.kind === 'pass' ? [] : [{ ...verdict, id: policy.id ?? 'product' }];
            }))).flat();
            const denial = objections.find(({ kind }) => kind === 'deny');
            if (objections.length > 0) {
                const strictest = denial ? [denial] : objections;
                return { kind: denial ? 'deny' : 'ask', reason: strictest.map(({ reason }) => reason).join('\n'), policies: strictest.map(({ id }) => id) };
            }
            const by = context.mode === 'bypass' && context.settings['claude.allowBypass'] ? 'bypass' : isAlwaysAllowed(action, context) && 'always-allow';
            return by ? { kind: 'granted', by } : { kind: 'pass' };
        } catch (error) {
            return { kind: 'deny', reason: `The IDE could not check this call: ${errorMessage(error)}`, policies: [], failed: true };
        }
    }

    /** Nothing is allowed before the audit log has it. */
    async decide(action: ToolAction, context: ApprovalContext, signal: AbortSignal): Promise<Decision> {
        const record = new CallRecord(this.audit, action, context);
        const edited = (edit: WrittenEdit): Promise<void> => record.written(edit).then(() => context.edited(edit));
        try {
            const { decision, ...ruling } = await this.attempt(action, { ...context, edited }, signal);
            await record.decided({ decision: decision.kind, ...ruling });
            return decision;
        } catch (error) {
            // The cause stays out of the log, since it can quote the file.
            await record.decided({ decision: 'deny', by: 'error' }).catch(() => undefined);
            return { kind: 'deny', message: errorMessage(error) };
        }
    }

    /** For a call that an adapter settles without `decide`. Rejects if it was to go ahead and cannot be recorded. */
    record(action: ToolAction, context: PolicyContext, ruling: Ruling): Promise<void> {
        return new CallRecord(this.audit, action, context).decided(ruling);
    }

    protected async attempt(action: ToolAction, context: ApprovalContext, signal: AbortSignal, outdated?: Outdated): Promise<Attempt> {
        const verdict = await this.screen(action, context);
        if (verdict.kind === 'deny') {
            return { decision: { kind: 'deny', message: verdict.reason }, ...verdict.failed ? { by: 'error' } : { by: 'policy', ...groundsOf(verdict) } };
        }
        const { effect } = action;
        const mustAsk = !!action.mustAsk || effect.kind === 'edit' && !!effect.mustReview;
        const byUser = verdict.kind === 'ask' || !!outdated || mustAsk || verdict.kind === 'pass' && !this.modeAllows(action, context);
        const unsaved = effect.kind === 'edit' ? await context.unsaved.read(effect.path) : undefined;
        const proposal = effect.kind === 'edit' ? await Proposal.create(effect.path, effect.propose, unsaved) : undefined;
        const changes = effect.kind === 'edits' ? await ChangeSet.create(effect.edits, context.unsaved) : undefined;
        const outcome: Outcome = byUser ? await this.ask(action, verdict, context, signal, proposal ?? changes, outdated) : { kind: 'accept' };
        const by = byUser ? deciderOf(outcome) : verdict.kind === 'granted' ? verdict.by : effect.kind === 'read' ? 'read' : 'mode';
        const ruled = (decision: Decision, files?: Ruling['files']): Attempt => ({ decision, by, ...groundsOf(verdict), files });
        if (outcome.kind !== 'accept') {
            return ruled(refusal(outcome));
        }
        if (outcome.all && this.offersAcceptAll(action, verdict, context)) {
            await context.acceptEdits();
        }
        if (effect.kind === 'edits' && changes) {
            const accepted = (await changes.confirm(context.unsaved)).map(one => ({ one, change: one.accept().change }));
            const writes = accepted.map(({ one, change }) => one.plan(change));
            return ruled({
                kind: 'allow', byUser,
                written: async () => this.report((await Promise.all(accepted.map(({ one, change }) => one.settle(change)))).filter(edit => !!edit), context),
                write: finish => writeEdits(writes, finish).then(() => this.report(writes, context, effect.move))
            }, writes);
        }
        if (effect.kind !== 'edit' || !proposal) {
            return ruled({ kind: 'allow', byUser });
        }
        const fresh = byUser || unsaved !== undefined ? await context.unsaved.save(effect.path).then(() => Proposal.create(effect.path, effect.propose)) : proposal;
        if (byUser && !fresh.hasSameBase(proposal)) {
            if (fresh.blind) {
                throw new Error(`${effect.path} changed while the user reviewed your version, so nothing was written. Read it again.`);
            }
            return this.attempt(action, context, signal, { proposal, edited: outcome.text });
        }
        const { change, note } = fresh.accept(outcome.text);
        const writes = [fresh.plan(change)];
        return ruled({
            kind: 'allow', byUser, change, note,
            written: () => fresh.settle(change).then(edit => edit && context.edited(edit)),
            write: finish => writeEdits(writes, finish).then(() => this.report(writes, context))
        }, fresh.part ? [{ path: effect.path, part: fresh.part.name, after: change.after }] : writes);
    }

    protected async report(writes: readonly WrittenEdit[], context: ApprovalContext, move?: { from: string; to: string }): Promise<void> {
        const edits = writes.map(({ path, before, after }) => ({ path: path === move?.from ? move.to : path, before, after }));
        edits.forEach(({ path }) => context.emit({ type: 'wrote', path }));
        for (const edit of edits) {
            await context.edited(edit);
        }
    }

    /** The `text` of an accepted edit is the right side of the diff, if that is not the agent's version. */
    protected async ask(
        action: ToolAction, verdict: Screening, context: ApprovalContext, signal: AbortSignal, subject?: Proposal | ChangeSet, outdated?: Outdated
    ): Promise<Outcome> {
        const proposal = subject instanceof Proposal ? subject : undefined;
        const carried = outdated?.edited === undefined ? undefined : proposal?.carryOver(outdated.proposal, outdated.edited);
        const warnings = [
            verdict.kind === 'ask' && verdict.reason,
            outdated && nls.localize('claude/approval/stale', 'The file changed while you reviewed it. This is the same proposal on the new text.'),
            outdated?.edited !== undefined && carried === undefined && nls.localize('claude/approval/notCarried', 'Your changes to the proposal no longer fit.')
        ];
        const question = {
            kind: 'approval' as const,
            id: randomUUID(),
            warning: warnings.filter(Boolean).join('\n') || undefined,
            acceptAll: this.offersAcceptAll(action, verdict, context),
            rule: verdict.kind === 'pass' ? ruleFor(action, context) : undefined
        };
        if (subject instanceof ChangeSet && action.effect.kind === 'edits') {
            const { texts, ...rest } = describeChangeSet(subject, context.cwd);
            return context.interactions.ask({ ...question, ...rest, title: action.effect.title }, signal, texts);
        }
        if (!proposal) {
            return context.interactions.ask({ ...question, ...describeAction(action, context.cwd) }, signal);
        }
        const shown = presentChange(proposal.path, { ...proposal.texts, after: carried ?? proposal.texts.after });
        const description = describeProposal(proposal, shown, context.cwd, action.effect.kind === 'edit' && action.effect.fixed);
        if (action.entry) {
            context.emit({ type: 'patch', id: action.entry, patch: { diff: shown.diff } });
        }
        const outcome = await context.interactions.ask({ ...question, ...description }, signal, shown.texts);
        return outcome.kind === 'accept' ? { ...outcome, text: description.proposal.editable ? outcome.text ?? carried : carried } : outcome;
    }

    protected offersAcceptAll(action: ToolAction, verdict: Screening, { mode, locks = {} }: PolicyContext): boolean {
        return verdict.kind === 'pass' && ToolAction.changesFiles(action) && mode !== 'acceptEdits' && Locks.allowsMode(locks, 'acceptEdits');
    }

    protected modeAllows(action: ToolAction, { mode }: PolicyContext): boolean {
        return ToolAction.changesFiles(action) ? mode === 'acceptEdits' : action.effect.kind === 'read' && action.caller === 'ide';
    }
}
