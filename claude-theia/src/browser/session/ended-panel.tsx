import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { Icon } from './icon-button';
import { SessionHandle } from './session-handle';
import { useSession } from './session-hooks';

export interface RecoveryActions {
    restart(): void;
    trustAndStart(): void;
    openSettings(): void;
}

/** Says why the agent is not running, and offers the way on. */
export function EndedPanel({ session, actions }: { session: SessionHandle; actions: RecoveryActions }): React.ReactNode {
    const running = useSession(session, model => model.running);
    const failure = useSession(session, ({ info }) => info.status === 'failed' ? info.failure : undefined);
    if (running) {
        return undefined;
    }
    const untrusted = failure?.kind === 'untrusted';
    return <div className={`claude-card claude-ended ${failure && !untrusted ? 'claude-card-error' : ''}`} role='alert'>
        <div className='claude-card-title'>
            <Icon name={untrusted ? 'shield' : failure ? 'error' : 'info'} />
            {failure?.cause ?? nls.localize('claude/session/stopped', 'The agent has exited.')}
        </div>
        {failure?.output && <pre tabIndex={0}>{failure.output}</pre>}
        {failure?.command && <pre tabIndex={0}>$ {failure.command}</pre>}
        {failure?.advice && <p>{failure.advice}</p>}
        <div className='claude-buttons'>
            <button className='theia-button' onClick={untrusted ? actions.trustAndStart : actions.restart}>
                {untrusted ? nls.localize('claude/session/trust', 'Trust Folder and Start') : nls.localizeByDefault('Restart')}
            </button>
            {failure?.command && <button className='theia-button secondary' onClick={actions.openSettings}>{nls.localizeByDefault('Open Settings')}</button>}
        </div>
    </div>;
}
