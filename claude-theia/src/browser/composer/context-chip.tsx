import { nls, URI } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { EditorContext } from '../../common/ide-api';
import { Icon } from '../session/icon-button';
import { SessionHandle } from '../session/session-handle';
import { useEventValue, useSession } from '../session/session-hooks';
import { EditorContextService } from '../window/editor-context-service';

export function contextLabel({ path, start, end, text }: EditorContext): string {
    const lines = start.line === end.line ? `:${start.line}` : `:${start.line}-${end.line}`;
    return URI.fromFilePath(path).path.base + (text ? lines : '');
}

/** Shows the file and selection that the next prompt carries, and switches that off and on. */
export function ContextChip({ session, editorContext }: { session: SessionHandle; editorContext: EditorContextService }): React.ReactNode {
    const label = useEventValue(editorContext.onDidChange, () => editorContext.context && contextLabel(editorContext.context));
    const shared = useSession(session, ({ info }) => info.shareContext);
    return label && <button
        type='button'
        className='claude-chip'
        aria-pressed={shared}
        title={shared
            ? nls.localize('claude/context/on', 'Sent with each prompt. Click to leave it out.')
            : nls.localize('claude/context/off', 'Left out of prompts. Click to send it.')}
        onClick={() => session.request((server, id) => server.shareContext(id, !shared))}
    >
        <Icon name={shared ? 'eye' : 'eye-closed'} /><span className='claude-ellipsis'>{label}</span>
    </button>;
}
