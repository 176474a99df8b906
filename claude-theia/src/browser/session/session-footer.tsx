import * as React from '@theia/core/shared/react';
import { Composer } from '../composer/composer';
import { PromptQueueList } from '../composer/prompt-queue-list';
import { InteractionCards } from '../interaction/interaction-cards';
import { MenuSlot } from '../interaction/menu-slot';
import { Announcer } from './announcer';
import { EndedPanel, SignInPanel } from './ended-panel';
import { SessionHandle } from './session-handle';
import { useService } from './session-hooks';
import { StatusBar } from './status-bar';
import { TodoList } from './todo-list';

/** Everything below a session's terminal or transcript. */
export function SessionFooter(): React.ReactNode {
    return useService(SessionHandle).key.view === 'sign-in' ? <EndedPanel /> : <>
        <div className='claude-cards'>
            <EndedPanel />
            <SignInPanel />
            <InteractionCards />
        </div>
        <TodoList />
        <PromptQueueList />
        <MenuSlot><Composer /></MenuSlot>
        <StatusBar />
        <Announcer />
    </>;
}
