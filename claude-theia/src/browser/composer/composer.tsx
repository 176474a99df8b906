import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { Mode } from '../../common/session-info';
import { IconButton } from '../session/icon-button';
import { onKeys } from '../session/keys';
import { SessionHandle } from '../session/session-handle';
import { useEventValue, useService, useSession } from '../session/session-hooks';
import { AttachmentChips } from './attachment-chips';
import { AttachmentPicker } from './attachment-picker';
import { useCompletionPopup } from './completion-list';
import { ComposerModel } from './composer-model';
import { ContextChip } from './context-chip';
import { slashCompletions } from './slash-completions';

export function Composer(): React.ReactNode {
    const [session, composer, picker] = [useService(SessionHandle), useService(ComposerModel), useService(AttachmentPicker)];
    const { text, attachments } = useEventValue(composer.onDidChange, () => composer.draft);
    const running = useSession(model => model.running);
    const busy = useSession(model => model.busy);
    const commands = useSession(({ info }) => info.commands);
    const suggestion = useSession(({ info }) => text ? undefined : info.suggestion);
    const popup = useCompletionPopup(nls.localize('claude/composer/completions', 'Completions'), text, slashCompletions(commands ?? [], composer));

    const actionFor = ({ key, shiftKey, altKey }: React.KeyboardEvent): (() => void) | undefined => {
        if (key === 'Enter' && !shiftKey && !altKey) {
            return () => composer.send();
        }
        if (key === 'Tab' && shiftKey && running) {
            return () => session.setOption('mode', Mode.next(session.model.info.mode));
        }
        if (key === 'Tab' && suggestion) {
            return () => composer.change({ text: suggestion });
        }
        return key === 'Escape' && busy ? () => session.interrupt() : undefined;
    };
    const takeFiles = (event: React.SyntheticEvent, { files }: DataTransfer): void => {
        if (files.length > 0) {
            event.preventDefault();
            event.stopPropagation();
            composer.upload([...files]);
        }
    };
    const andFocus = (action: () => unknown) => (): void => {
        action();
        composer.focus();
    };

    return <div className='claude-composer' onDragOver={event => event.preventDefault()} onDrop={event => takeFiles(event, event.dataTransfer)}>
        {popup.list}
        <AttachmentChips attachments={attachments} remove={index => andFocus(() => composer.change({ attachments: attachments.toSpliced(index, 1) }))()} />
        <textarea
            ref={composer.setInput}
            rows={2}
            aria-label={nls.localize('claude/composer/label', 'Prompt')}
            {...popup.aria}
            placeholder={suggestion ? nls.localize('claude/composer/suggestion', '{0} (Tab)', suggestion) : nls.localize('claude/composer/placeholder', 'Ask Claude')}
            value={text}
            onChange={event => composer.change({ text: event.target.value })}
            onKeyDown={onKeys(event => popup.actionFor(event) ?? actionFor(event))}
            onPaste={event => event.clipboardData.getData('text/plain') || takeFiles(event, event.clipboardData)}
        />
        <div className='claude-composer-bar'>
            <IconButton icon='attach' label={nls.localize('claude/composer/attach', 'Attach')} onClick={() => picker.pick()} />
            {commands && <IconButton icon='symbol-operator' label={nls.localize('claude/composer/commands', 'Commands')} disabled={!!text}
                onClick={andFocus(() => composer.change({ text: '/' }))} />}
            <ContextChip />
            <span className='claude-spacer' />
            <button className='theia-button secondary' disabled={!busy} onClick={andFocus(() => session.interrupt())}>{nls.localizeByDefault('Stop')}</button>
            <button className='theia-button' disabled={!running || composer.isEmpty} onClick={andFocus(() => composer.send())}>{nls.localizeByDefault('Send')}</button>
        </div>
    </div>;
}
