import { nls, URI } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { Answer, Interaction } from '../../common/interaction.js';
import { ApprovalBar, Warning } from '../interaction/approval-bar.js';
import { Detail } from '../interaction/approval-card.js';
import { Card } from '../interaction/card.js';
import { useAttempt } from '../session/form.js';
import { PickTable } from '../session/pick-table.js';
import { useService } from '../session/session-hooks.js';
import { SessionService } from '../session/session-service.js';
import { ManagerActions } from './manager-actions.js';
import { SessionRow } from './manager-hooks.js';

interface InboxItem {
    readonly id: string;
    readonly session: SessionRow;
    readonly interaction: Interaction;
}

function summarise(interaction: Interaction): { title: string; detail?: string } {
    switch (interaction.kind) {
        case 'approval': return { title: interaction.title, detail: interaction.proposal ? new URI(interaction.proposal.uri).path.fsPath() : interaction.detail };
        case 'questions': return { title: nls.localize('claude/inbox/question', 'Question'), detail: interaction.questions.map(({ text }) => text).join('\n') };
        case 'plan': return { title: nls.localize('claude/inbox/plan', 'Plan to approve'), detail: interaction.plan };
        case 'elicitation': return { title: nls.localize('claude/inbox/input', '{0} asks for input', interaction.server), detail: interaction.message };
        case 'menu': return { title: interaction.title, detail: interaction.text };
    }
}

/** Only the highlighted request has buttons. They are armed anew for each, so a second click cannot answer the one that moves up. */
export function InboxPage({ sessions }: { sessions?: readonly SessionRow[] }): React.ReactNode {
    const [actions, { server }] = [useService(ManagerActions), useService(SessionService)];
    const [error, attempt] = useAttempt();
    const rows = sessions?.toSorted((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id))
        .flatMap(session => session.waiting.map(interaction => ({ id: `${session.id} ${interaction.id}`, session, interaction })));
    const open = ({ session }: InboxItem): Promise<void> => attempt(() => actions.open(session.key));
    const page = React.useRef<HTMLDivElement>(null);
    const answer = ({ session, interaction }: InboxItem, given: Answer): void => {
        // The buttons are about to go, and the focus would go with them.
        page.current?.querySelector('table')?.focus();
        attempt(() => server.answer(session.id, interaction.id, given));
    };
    const describe = ({ interaction }: InboxItem): string => Object.values(summarise(interaction)).filter(Boolean).join(' · ');
    const card = (request: InboxItem): React.ReactNode => {
        const { id, session, interaction } = request;
        const { title, detail } = summarise(interaction);
        const approval = interaction.kind === 'approval' ? interaction : undefined;
        const goTo = <button type='button' className='theia-button secondary' onClick={() => open(request)}>{nls.localize('claude/inbox/goTo', 'Go to Session')}</button>;
        return <Card key={id} icon={approval ? 'shield' : 'question'} title={title}>
            <small>{session.name} · {session.path}</small>
            <Warning>{approval?.warning}</Warning>
            {detail && <Detail text={detail} />}
            {approval && !approval.proposal
                ? <ApprovalBar acceptAll={approval.acceptAll} answer={given => answer(request, given)}>{goTo}</ApprovalBar>
                : <div className='claude-buttons'>{goTo}</div>}
        </Card>;
    };
    return <div ref={page} className='claude-page claude-inbox'>
        <PickTable<InboxItem> label={nls.localize('claude/inbox/requests', 'Waiting requests')} rows={rows} onOpen={open}
            empty={nls.localize('claude/inbox/none', 'No session is waiting for you.')}
            textOf={request => `${request.session.name}\n${describe(request)}`}
            columns={[
                { title: nls.localize('claude/inbox/session', 'Session'), width: '30%', cell: ({ session }) => session.name },
                { title: nls.localize('claude/inbox/request', 'Request'), cell: describe }
            ]}
        >{({ single }) => single && card(single)}</PickTable>
        <Warning>{error}</Warning>
    </div>;
}
