import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { Approval } from '../../common/interaction.js';
import { CodeBlock } from '../markdown/code-block.js';
import { ReviewController } from '../review/review-controller.js';
import { SessionActions } from '../session/session-actions.js';
import { useService } from '../session/session-hooks.js';
import { AnswerButton } from './answer-button.js';
import { ApprovalBar, Warning } from './approval-bar.js';
import { Card, CardProps } from './card.js';

/** More than this may have to be scrolled, which padding could be made to hide. */
const [SHORT_LINES, SHORT_LENGTH] = [4, 300];

export function Detail({ text }: { text: string }): React.ReactNode {
    const lines = text.split('\n').length;
    return <>
        {(lines > SHORT_LINES || text.length > SHORT_LENGTH) &&
            <small>{nls.localize('claude/approval/size', 'Lines: {0}. Characters: {1}.', lines, text.length)}</small>}
        <pre tabIndex={0}>{text}</pre>
    </>;
}

/** A call that waits for permission. An edit needs no card while its review is inside the tab. */
export function ApprovalCard({ interaction, answer }: CardProps<Approval>): React.ReactNode {
    const [actions, reviews] = [useService(SessionActions), useService(ReviewController)];
    const [separate] = React.useState(reviews.inSeparateTab);
    const { id, title, warning, detail, proposal, rule, acceptAll } = interaction;
    return (!proposal || separate) && <Card icon={proposal ? 'diff' : 'shield'} title={title}>
        <Warning>{warning}</Warning>
        {proposal?.summary ? <p>{proposal.summary}</p> : proposal ? <CodeBlock code={proposal.diff} file={proposal.uri} diff bounded /> : <Detail text={detail ?? ''} />}
        <ApprovalBar acceptAll={acceptAll} answer={given => answer(given.kind === 'accept' ? { ...given, text: reviews.draft?.text } : given)}>
            {proposal && <button className='theia-button secondary' onClick={() => reviews.reveal()}>{nls.localize('claude/approval/showReview', 'Show Review')}</button>}
            {rule && <AnswerButton
                title={rule.command === undefined
                    ? nls.localize('claude/approval/alwaysTool', 'Stop asking about {0} in this folder', rule.tool)
                    : nls.localize('claude/approval/alwaysCommand', 'Stop asking about exactly this command in this folder')}
                onClick={() => actions.allowAlways(id, rule)}
            >{nls.localize('claude/approval/always', 'Always Allow')}</AnswerButton>}
        </ApprovalBar>
    </Card>;
}
