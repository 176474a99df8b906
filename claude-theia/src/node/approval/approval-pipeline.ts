import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { nls } from '@theia/core/lib/common/nls';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { randomUUID } from 'node:crypto';
import { errorMessage } from '../../common/error-message';
import { SessionEvent } from '../../common/session-model';
import { Proposal } from '../review/proposal';
import { isAlwaysAllowed, ruleFor } from './allow-rule';
import { ApprovalPolicy, PolicyContext } from './approval-policy';
import { describeAction } from './describe-action';
import { PendingInteractions } from './pending-interactions';
import { refusal } from './refusal';
import { Decision, Screening, ToolAction } from './tool-action';

export interface ApprovalContext extends PolicyContext {
    readonly interactions: PendingInteractions;
    emit(event: SessionEvent): void;
    /** Switches the session to Accept on Edit. */
    acceptEdits(): Promise<void>;
}

/** Decides every tool call: first the policies, then the mode, then the user. It never rejects; a failure denies. */
@injectable()
export class ApprovalPipeline {
    @inject(ContributionProvider) @named(ApprovalPolicy)
    protected readonly policies!: ContributionProvider<ApprovalPolicy>;

    async screen(action: ToolAction, context: PolicyContext): Promise<Screening> {
        try {
            const verdicts = await Promise.all(this.policies.getContributions().map(async policy => policy.judge(action, context)));
            return verdicts.find(({ kind }) => kind === 'deny') ?? verdicts.find(({ kind }) => kind === 'ask')
                ?? { kind: isAlwaysAllowed(action, context) ? 'granted' : 'pass' };
        } catch (error) {
            return { kind: 'deny', reason: `The IDE could not check this call: ${errorMessage(error)}` };
        }
    }

    async decide(action: ToolAction, context: ApprovalContext, signal: AbortSignal): Promise<Decision> {
        try {
            return await this.attempt(action, context, signal);
        } catch (error) {
            return { kind: 'deny', message: errorMessage(error) };
        }
    }

    /** `again` is set when the file changed under an accepted proposal. */
    protected async attempt(action: ToolAction, context: ApprovalContext, signal: AbortSignal, again?: string): Promise<Decision> {
        const verdict = await this.screen(action, context);
        if (verdict.kind === 'deny') {
            return { kind: 'deny', message: verdict.reason };
        }
        const { effect } = action;
        const proposal = effect.kind === 'edit' ? await Proposal.create(effect.path, effect.propose) : undefined;
        if (verdict.kind !== 'ask' && !again && !action.mustAsk && (verdict.kind === 'granted' || this.modeAllows(action, context))) {
            return { kind: 'allow', byUser: false, ...proposal?.accept() };
        }
        if (proposal && action.entry) {
            context.emit({ type: 'patch', id: action.entry, patch: { diff: proposal.diff } });
        }
        const outcome = await context.interactions.ask({
            kind: 'approval',
            id: randomUUID(),
            ...describeAction(action, context.cwd, proposal),
            warning: verdict.kind === 'ask' ? verdict.reason : again,
            acceptAll: verdict.kind === 'pass' && ToolAction.changesFiles(action) && context.mode !== 'acceptEdits',
            rule: verdict.kind === 'pass' ? ruleFor(action, context) : undefined
        }, signal, proposal?.texts);
        if (outcome.kind !== 'accept') {
            return refusal(outcome);
        }
        if (outcome.all) {
            await context.acceptEdits();
        }
        if (await proposal?.isStale()) {
            return this.attempt(action, context, signal,
                nls.localize('claude/approval/stale', 'The file changed while you reviewed it. This is the same proposal on the new text.'));
        }
        return { kind: 'allow', byUser: true, ...proposal?.accept(outcome.text) };
    }

    protected modeAllows(action: ToolAction, { mode }: PolicyContext): boolean {
        return ToolAction.changesFiles(action) ? mode === 'acceptEdits' : action.effect.kind === 'read' && action.caller === 'ide';
    }
}
