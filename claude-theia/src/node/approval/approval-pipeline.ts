import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { randomUUID } from 'node:crypto';
import { allContributions } from '../../common/all-contributions.js';
import { errorMessage } from '../../common/error-message.js';
import { Outcome } from '../../common/interaction.js';
import { Locks } from '../../common/locks.js';
import { AuditLog } from '../operator/audit-log.js';
import { WrittenEdit } from '../review/written-edit.js';
import { isAlwaysAllowed, ruleFor } from './allow-rule.js';
import { ApprovalContext } from './approval-context.js';
import { ApprovalPolicy, PolicyContext } from './approval-policy.js';
import { CallRecord, deciderOf, groundsOf, Ruling } from './call-record.js';
import { CallSubject } from './call-subject.js';
import { EditSubject } from './edit-subject.js';
import { EditsSubject } from './edits-subject.js';
import { refusal } from './refusal.js';
import { showHidden } from './show-hidden.js';
import { Subject } from './subject.js';
import { Decider, Decision, Screening, ToolAction } from './tool-action.js';

interface Attempt extends Omit<Ruling, 'decision'> {
    readonly decision: Decision;
}

/** Decides every tool call: first the policies, then the mode, then the user. The call's `Subject` takes it from there to the disk. It never rejects; a failure denies. */
@injectable()
export class ApprovalPipeline {
    @inject(AuditLog) protected readonly audit!: AuditLog;
    @inject(ContributionProvider) @named(ApprovalPolicy)
    protected readonly policies!: ContributionProvider<ApprovalPolicy>;

    async screen(action: ToolAction, context: PolicyContext): Promise<Screening> {
        try {
            const objections = (await Promise.all(allContributions(this.policies).map(async policy => {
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

    /** `again` is what the user must be asked about once more. The policies see it anew, since its path may now lead elsewhere. */
    protected async attempt(action: ToolAction, context: ApprovalContext, signal: AbortSignal, again?: Subject): Promise<Attempt> {
        const verdict = await this.screen(action, context);
        if (verdict.kind === 'deny') {
            return { decision: { kind: 'deny', message: verdict.reason }, ...verdict.failed ? { by: 'error' } : { by: 'policy', ...groundsOf(verdict) } };
        }
        const subject = again ?? await this.subjectOf(action, context);
        const unasked = again ? undefined : this.approverOf(action, verdict, context);
        const outcome: Outcome = unasked ? { kind: 'accept' } : await this.ask(action, verdict, subject, context, signal);
        const ruling = { by: unasked ?? deciderOf(outcome), ...groundsOf(verdict) };
        if (outcome.kind !== 'accept') {
            return { decision: refusal(outcome), ...ruling };
        }
        if (outcome.all && this.offersAcceptAll(action, verdict, context)) {
            await context.acceptEdits();
        }
        const accepted = await subject.accept(!unasked, outcome.text);
        if ('present' in accepted) {
            return this.attempt(action, context, signal, accepted);
        }
        const { files, ...grant } = accepted;
        return { decision: { kind: 'allow', byUser: !unasked, ...grant }, ...ruling, files };
    }

    protected async subjectOf(action: ToolAction, context: ApprovalContext): Promise<Subject> {
        const { effect, entry } = action;
        return effect.kind === 'edit' ? EditSubject.create(effect, entry, context)
            : effect.kind === 'edits' ? EditsSubject.create(effect, context) : new CallSubject(action, context);
    }

    /** What lets a call through without the user, if anything does. */
    protected approverOf(action: ToolAction, verdict: Screening, { mode }: PolicyContext): Decider | undefined {
        const { effect, caller, mustAsk } = action;
        if (verdict.kind === 'ask' || mustAsk || effect.kind === 'edit' && effect.mustReview) {
            return undefined;
        }
        return verdict.kind === 'granted' ? verdict.by
            : ToolAction.changesFiles(action) && mode === 'acceptEdits' ? 'mode'
            : effect.kind === 'read' && caller === 'ide' ? 'read' : undefined;
    }

    protected ask(action: ToolAction, verdict: Screening, subject: Subject, context: ApprovalContext, signal: AbortSignal): Promise<Outcome> {
        const { texts, warnings = [], title, detail, proposal } = subject.present();
        return context.interactions.ask({
            kind: 'approval',
            id: randomUUID(),
            title: showHidden(title),
            detail: detail && showHidden(detail),
            proposal,
            warning: showHidden([...verdict.kind === 'ask' ? [verdict.reason] : [], ...warnings].join('\n')) || undefined,
            acceptAll: this.offersAcceptAll(action, verdict, context),
            rule: verdict.kind === 'pass' ? ruleFor(action, context) : undefined
        }, signal, texts);
    }

    protected offersAcceptAll(action: ToolAction, verdict: Screening, { mode, locks = {} }: PolicyContext): boolean {
        return verdict.kind === 'pass' && ToolAction.changesFiles(action) && mode !== 'acceptEdits' && Locks.allowsMode(locks, 'acceptEdits');
    }
}
