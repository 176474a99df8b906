import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { Answer, Approval } from '../../common/interaction';
import { isComposing } from '../composer/composer';
import { Icon } from '../session/icon-button';
import { AnswerButton } from './answer-button';

export function Warning({ children }: React.PropsWithChildren): React.ReactNode {
    return children && <div className='claude-warning' role='alert'><Icon name='warning' /><span>{children}</span></div>;
}

/** The answers to an approval. It never takes the focus, so typing elsewhere cannot reach it. */
export function ApprovalBar({ approval, answer }: { approval: Approval; answer(answer: Answer): void }): React.ReactNode {
    const [reason, setReason] = React.useState('');
    const [warned, setWarned] = React.useState(false);
    const accept = (all?: boolean): void => reason.trim() && !warned ? setWarned(true) : answer({ kind: 'accept', all });
    const decline = (): void => answer({ kind: 'decline', reason: reason.trim() || undefined });

    return <div onKeyDown={event => event.key === 'Escape' && !isComposing(event) && answer({ kind: 'cancel' })}>
        <Warning>{warned && nls.localize('claude/approval/reasonUnsent', 'Your reason is only sent with Decline. Accept again to go ahead without it.')}</Warning>
        <div className='claude-buttons'>
            {approval.acceptAll && <AnswerButton onClick={() => accept(true)}>{nls.localize('claude/approval/acceptAll', 'Accept All')}</AnswerButton>}
            <AnswerButton main onClick={accept}>{nls.localize('claude/approval/accept', 'Accept')}</AnswerButton>
            <input
                className='theia-input'
                aria-label={nls.localize('claude/approval/reason', 'Decline reason')}
                placeholder={nls.localize('claude/approval/reasonHint', 'Decline reason (optional)')}
                value={reason}
                onChange={event => {
                    setReason(event.target.value);
                    setWarned(false);
                }}
                onKeyDown={event => event.key === 'Enter' && !isComposing(event) && reason.trim() && decline()}
            />
            <AnswerButton onClick={decline}>{nls.localize('claude/approval/decline', 'Decline')}</AnswerButton>
            <AnswerButton onClick={() => answer({ kind: 'cancel' })}>{nls.localizeByDefault('Cancel')}</AnswerButton>
        </div>
    </div>;
}
