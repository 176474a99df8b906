import * as React from '@theia/core/shared/react';
import { Icon } from '../session/icon-button';
import { SessionHandle } from '../session/session-handle';
import { useSession } from '../session/session-hooks';
import { ApprovalBar, Warning } from './approval-bar';

/** The oldest open question, unless it is an edit: the review shows those. */
export function InteractionCards({ session }: { session: SessionHandle }): React.ReactNode {
    const approval = useSession(session, ({ interactions }) => interactions[0]);
    return approval && !approval.proposal && <section key={approval.id} className='claude-card' aria-label={approval.title}>
        <div className='claude-card-title'><Icon name='shield' />{approval.title}</div>
        <Warning>{approval.warning}</Warning>
        <pre tabIndex={0}>{approval.detail}</pre>
        <ApprovalBar approval={approval} answer={answer => session.answer(approval.id, answer)} />
    </section>;
}
