import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { Mode } from '../../common/session-info';
import { SessionHandle } from '../session/session-handle';
import { useEventValue, useSession } from '../session/session-hooks';
import { ComposerModel } from './composer-model';
import { ContextChip } from './context-chip';

/** Whether the key belongs to an input method. Safari ends the composition before it sends the key that confirmed it. */
export function isComposing({ nativeEvent }: React.KeyboardEvent): boolean {
    return nativeEvent.isComposing || nativeEvent.keyCode === 229;
}

export function Composer({ session, composer }: { session: SessionHandle; composer: ComposerModel }): React.ReactNode {
    const text = useEventValue(composer.onDidChange, () => composer.text);
    const running = useSession(session, model => model.running);
    const busy = useSession(session, model => model.busy);

    const actionFor = ({ key, shiftKey, altKey }: React.KeyboardEvent): (() => void) | undefined => {
        if (key === 'Enter' && !shiftKey && !altKey) {
            return () => composer.send();
        }
        if (key === 'Tab' && shiftKey && running) {
            return () => session.setOption('mode', Mode.next(session.model.info.mode));
        }
        return key === 'Escape' && busy ? () => session.interrupt() : undefined;
    };
    const onKeyDown = (event: React.KeyboardEvent): void => {
        const action = isComposing(event) ? undefined : actionFor(event);
        if (action) {
            event.preventDefault();
            action();
        }
    };

    return <div className='claude-composer'>
        <textarea
            ref={composer.setInput}
            rows={2}
            aria-label={nls.localize('claude/composer/label', 'Prompt')}
            placeholder={nls.localize('claude/composer/placeholder', 'Ask Claude')}
            value={text}
            onChange={event => composer.setText(event.target.value)}
            onKeyDown={onKeyDown}
        />
        <div className='claude-composer-bar'>
            <ContextChip session={session} editorContext={composer.editorContext} />
            <span className='claude-spacer' />
            <button className='theia-button secondary' disabled={!busy} onClick={() => {
                session.interrupt();
                composer.focus();
            }}>{nls.localizeByDefault('Stop')}</button>
            <button className='theia-button' disabled={!running || !text.trim()} onClick={() => {
                composer.send();
                composer.focus();
            }}>{nls.localizeByDefault('Send')}</button>
        </div>
    </div>;
}
