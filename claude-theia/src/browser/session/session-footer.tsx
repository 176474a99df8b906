import * as React from '@theia/core/shared/react';
import { Composer } from '../composer/composer';
import { ComposerModel } from '../composer/composer-model';
import { PromptQueueList } from '../composer/prompt-queue-list';
import { InteractionCards } from '../interaction/interaction-cards';
import { EndedPanel, RecoveryActions } from './ended-panel';
import { SessionHandle } from './session-handle';
import { StatusBar } from './status-bar';

/** Everything below a session's terminal or transcript. */
export function SessionFooter({ session, composer, recovery }: { session: SessionHandle; composer: ComposerModel; recovery: RecoveryActions }): React.ReactNode {
    return <>
        <div className='claude-cards'>
            <EndedPanel session={session} actions={recovery} />
            <InteractionCards session={session} />
        </div>
        <PromptQueueList session={session} composer={composer} />
        <Composer session={session} composer={composer} />
        <StatusBar session={session} />
    </>;
}
